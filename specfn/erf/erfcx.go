//isomath:kernel

package erf

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// erfcx returns exp(x²)·erfc(x), the scaled complementary error function.
//
// Use it for Gaussian tails: erfc underflows a little past x = 27, whereas
// this decays only like 1/(x√π). It overflows below about -26.63 (-9.38 for float32).
//
// Special cases are:
//
//	Erfcx(±0) = 1
//	Erfcx(+Inf) = 0
//	Erfcx(-Inf) = +Inf
//	Erfcx(NaN) = NaN
func erfcx[T Float](x T) T {
	if x >= T(erfcxNear.Grid.To) {
		return erfcxFar(x)
	}
	if x < Pick[T](-9.5, -27) {
		return Inf[T]()
	}
	a := Abs(x)
	mirror := Piecewise(&erfcxNear, a)
	if x < 0 {
		return erfcxReflect(a, mirror)
	}
	return mirror.Sum()
}

// erfcxReflect returns erfcx(-a) = 2·exp(a²) - erfcx(a).
//
// An absolute error in a² becomes a relative error in the result, so the square is kept exact.
func erfcxReflect[T Float](a T, mirror Pair[T]) T {
	e := elementary.Exp(TwoProd(a, a))
	n := e.Exp + 1
	// The subtraction is done at the scale of e.Frac. Past 2⁶⁴ it has no effect.
	down := Pow2[T](-min(n, 64))
	diff := NearFMA(-mirror.Hi, down, e.Frac.Hi)
	return Ldexp(diff.Hi+(FMA(-mirror.Lo, down, e.Frac.Lo)+diff.Lo), n)
}

// erfcxFar sums the expansion erfcx(x) = (1/√π + S(1/x²)/x²)/x (DLMF 7.12.1).
func erfcxFar[T Float](x T) T {
	c := PairOf(Coeffs[T](&elementary.RsqrtPi))
	q := T(c.Hi / x)
	u := T(q * (1 / c.Hi))
	square := T(u * u)
	// The remainder of the division is exact, also when q is subnormal.
	rest := FMA(square, Poly(Coeffs[T](&erfcxSeries), square), FMA(-q, x, c.Hi)+c.Lo)
	if x == Inf[T]() {
		return 0
	}
	return FMA(rest, u, q)
}
