//isomath:kernel

package erf

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// dawson returns Dawson's integral, exp(-x²)·∫₀ˣ exp(t²) dt.
//
// Special cases are:
//
//	Dawson(±0) = ±0
//	Dawson(±Inf) = ±0
//	Dawson(NaN) = NaN
func dawson[T Float](x T) T {
	a := Abs(x)
	if a < T(dawsonNear.Grid.To) {
		return FlipSign(PiecewiseWithZeros(&dawsonNear, a).Sum(), x)
	}
	return farTail(Pair[T]{Hi: 0.5}, Coeffs[T](&dawsonSeries), x)
}

// erfi returns the imaginary error function, -i·erf(ix) = (2/√π)·∫₀ˣ exp(t²) dt.
//
// It overflows for |x| beyond about 26.71 (9.57 for float32).
//
// Special cases are:
//
//	Erfi(±0) = ±0
//	Erfi(±Inf) = ±Inf
//	Erfi(NaN) = NaN
func erfi[T Float](x T) T {
	if Rare(IsTiny(x) && x != 0) {
		return twoOverSqrtPi[T]().TimesTiny(x)
	}
	a := AtMost(Abs(x), Pick[T](9.7, 26.8))
	return FlipSign(elementary.Exp(TwoProd(a, a)).Mul(twoOverSqrtPi[T]()).Mul(PiecewiseWithZeros(&dawsonNear, a)).Large(), x)
}
