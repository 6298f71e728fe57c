//isomath:kernel

package bessel

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// wave evaluates J or Y for x ≥ 64 from its modulus and phase (DLMF 10.18):
//
//	√(2/πx)·(1 + M(1/x²)/x²) · sin(x + shift·π/16 + α),  α = P(1/x²)/x.
//
// In this form nothing cancels but the phase. Beside a zero the result is as
// small as the reduced phase, so there α is computed again to two full words.
func wave[T Float](modulus, phase, finePhase *Table, x T, shift int32) T {
	u := Reciprocal(x)
	square := SeriesSquare(u.Hi)
	angle := elementary.Radians(x)
	angle.Steps += shift

	p := Coeffs[T](phase)
	alpha := u.Times(p[0])
	alpha.Lo = FMA(u.Hi*square, Poly(p[1:], square), alpha.Lo)
	sin := elementary.Sin(elementary.Angle[T]{Steps: angle.Steps, Rest: angle.Rest.Add(alpha.Tight())})
	if Rare(Abs(sin.Hi) < 0x1p-14) {
		alpha = PairPoly(Coeffs[T](finePhase), u.Mul(u)).Mul(u)
		rest := angle.Rest.Add(alpha)
		sin = elementary.Sin(elementary.Angle[T]{Steps: angle.Steps, Rest: TwoSum(rest.Hi, rest.Lo)})
	}

	return overRoot(PairOf(Coeffs[T](&sqrt2OverPi)), x, u.Hi, T(square*Poly(Coeffs[T](modulus), square)), sin)
}

// overRoot returns (c/√x)·(1 + excess)·p for a small excess, given u = 1/x. It is 0 at infinity.
func overRoot[T Float](c Pair[T], x, u, excess T, p Pair[T]) T {
	// q is c/√x to a few ULP. Two exact residuals give its relative error.
	root := Sqrt(x)
	q := T(c.Hi * root * u)
	excess += FMA(FMA(-q, root, c.Hi)+c.Lo, 1/c.Hi, FMA(root, root, -x)*0.5*u)
	if x == Inf[T]() {
		return 0
	}
	return FMA(q, p.Hi, q*FMA(p.Sum(), excess, p.Lo))
}

// scaledFar sums the expansion (c/√x)·(1 + S(1/x)/x) of a scaled I or K (DLMF 10.40.1, 10.40.2).
func scaledFar[T Float](c, series []T, x T) T {
	u := 1 / x
	return overRoot(PairOf(c), x, u, Series(series, u), Pair[T]{Hi: 1})
}
