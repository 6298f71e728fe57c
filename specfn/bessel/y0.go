//isomath:kernel

package bessel

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// y0 returns Y₀(x), the Bessel function of the second kind of order zero.
//
// The error is relative to the result, beside the zeros and for huge x too.
//
// Special cases are:
//
//	Y0(±0) = -Inf
//	Y0(x < 0) = NaN
//	Y0(+Inf) = 0
//	Y0(NaN) = NaN
func y0[T Float](x T) T {
	switch {
	case Covers(&y0Near, x):
		return PiecewiseWithZeros(&y0Near, x).Sum()
	case x >= T(y0Near.Grid.To):
		return wave(&order0Modulus, &order0Phase, &order0FinePhase, x, -4)
	case x > 0:
		return y0Small(x)
	case x == 0:
		return -Inf[T]()
	}
	return NaN[T]()
}

// y0Small sums the series at the origin (DLMF 10.8.2),
//
//	Y₀(x) = L·J₀(x) + x²·S(x²),  L = (2/π)·(log(x/2) + γ).
//
// L is the bulk of the result, so it alone needs two words.
func y0Small[T Float](x T) T {
	l := elementary.Log(x).Add(PairOf(Coeffs[T](&eulerMinusLn2))).Mul(PairOf(Coeffs[T](&twoOverPi)))
	square := T(x * x)
	rest := FMA(l.Sum(), Poly(Coeffs[T](&j0Series), square), Poly(Coeffs[T](&y0Series), square))
	return l.Hi + FMA(square, rest, l.Lo)
}
