//isomath:kernel

package faddeeva

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// axisBand is the half-width of the band around the real axis in which
// [smoothPart] leaves the Gaussian out. It is half the spacing of the tiles.
const axisBand = 0.5 / wTilesPerUnit

// smoothPart returns w(z) for z = x + iy in the first quadrant, less exp(-z²)
// if y ≤ axisBand.
//
// On the real axis Re w is exactly that Gaussian, which soon falls far below
// |w|. No polynomial could follow it, so the caller adds it. What remains there
// is Dawson's integral, times 2i/√π, whose real part is a multiple of y.
func smoothPart[T Float](x, y T) Complex[T] {
	z := Complex[T]{Re: x, Im: y}
	radius := Pick[T](wTileRadius32, wTileRadius64)
	if z.Norm() < radius*radius {
		return fromTile(z, Nearest(radius, wTilesPerUnit).Int+1)
	}
	return fromInfinity(z)
}

// fromTile sums the Taylor series about the nearest point c of a square grid
// with side points to a line.
//
// The table has the first three coefficients. From w' = 2i/√π - 2zw, the later
// terms eₖ = w⁽ᵏ⁾(c)·tᵏ in t = z - c obey
//
//	eₖ₊₁ = -2ct·eₖ - 2k·t²·eₖ₋₁.
//
// The recurrence cancels, but starting it at the fourth term keeps its errors
// below an ULP of either component.
func fromTile[T Float](z Complex[T], side int32) Complex[T] {
	i, j := Nearest(z.Re, wTilesPerUnit), Nearest(z.Im, wTilesPerUnit)
	a := Row[T](&wTiles, j.Int*side+i.Int)
	grid := Complex[T]{Re: i.Float, Im: j.Float}
	t := grid.TimesAdd(-1.0/wTilesPerUnit, z)
	square := t.Square()
	p := grid.Times(-2.0 / wTilesPerUnit).Mul(t)

	first := Complex[T]{Re: a[2], Im: a[3]}.Mul(t)
	before, term := first, Complex[T]{Re: a[4], Im: a[5]}.Mul(square)
	weight := T(0.5)
	tail := term.Times(weight)
	for k := 2; k < 16; k++ {
		if k < 9 || !Single[T]() {
			before, term = term, p.MulAdd(term, square.Times(T(-2*k)).Mul(before))
			weight = T(weight / T(k+1))
			tail = term.TimesAdd(weight, tail)
		}
	}
	return first.Add(tail).Add(Complex[T]{Re: a[0], Im: a[1]})
}

// fromInfinity sums the expansion w(z) = i/(√π·z)·(1 + S(1/z²)/z²) (DLMF 7.12.1).
func fromInfinity[T Float](z Complex[T]) Complex[T] {
	// Scale a huge z down, so that |z|² is finite.
	size, scale := z.Re+z.Im, T(1)
	if size > Pick[T](0x1p60, 0x1p500) {
		scale = Pick[T](0x1p-70, 0x1p-600)
	}
	z = z.Times(scale)
	c, norm := PairOf(Coeffs[T](&elementary.RsqrtPi)), z.Norm()
	q := T(c.Hi / norm)
	v := Complex[T]{Re: z.Re, Im: -z.Im}.Times(T(q * (scale * (1 / c.Hi)))).Square()
	series := Coeffs[T](&wSeries)
	sum := ComplexPoly(series[:3], v)
	if size < 0x1p9 {
		sum = ComplexPoly(series, v)
	}
	// The remainder of the division joins the series, as a relative correction.
	excess := v.Mul(sum)
	excess.Re = FMA(FMA(-q, norm, c.Hi)+c.Lo, 1/c.Hi, excess.Re)
	lead := Complex[T]{Re: z.Im, Im: z.Re}
	return lead.TimesAdd(q, lead.Times(q).Mul(excess)).Times(scale)
}
