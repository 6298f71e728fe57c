//isomath:kernel

package erf

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// erf returns the error function, (2/√π)·∫₀ˣ exp(-t²) dt.
//
// Special cases are:
//
//	Erf(±0) = ±0
//	Erf(±Inf) = ±1
//	Erf(NaN) = NaN
func erf[T Float](x T) T {
	if Rare(IsTiny(x) && x != 0) {
		return twoOverSqrtPi[T]().TimesTiny(x)
	}
	// At the cap the result has rounded to 1.
	return FlipSign(PiecewiseWithZeros(&erfNear, AtMost(Abs(x), Pick[T](3.99, 5.99))).Sum(), x)
}

// erfc returns 1 - erf(x), the complementary error function.
//
// It keeps its relative accuracy in the tail, until it underflows past x = 27.2 (10.05 for float32).
//
// Special cases are:
//
//	Erfc(±0) = 1
//	Erfc(+Inf) = 0
//	Erfc(-Inf) = 2
//	Erfc(NaN) = NaN
func erfc[T Float](x T) T {
	tail := gaussianTail(&erfcxNear, AtMost(Abs(x), Pick[T](10.2, 27.4)), -1)
	if x < 0 {
		return tail.From(2).Sum()
	}
	return tail.Small()
}

// gaussianTail returns exp(rate·a²) times the slowly varying function that scaled tabulates. The rate is a power of two.
//
// An absolute error in the exponent becomes a relative error in the result, so the square is kept exact.
func gaussianTail[T Float](scaled *Table, a, rate T) elementary.Scaled[T] {
	return elementary.Exp(TwoProd(T(a*rate), a)).Mul(Piecewise(scaled, a))
}

func twoOverSqrtPi[T Float]() Pair[T] {
	return PairOf(Coeffs[T](&elementary.RsqrtPi)).Times(2)
}
