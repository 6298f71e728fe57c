//isomath:kernel

package bessel

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// i0 returns I₀(x), the modified Bessel function of the first kind of order zero.
//
// It overflows for |x| beyond about 713.99 (91.90 for float32).
//
// Special cases are:
//
//	I0(±0) = 1
//	I0(±Inf) = +Inf
//	I0(NaN) = NaN
func i0[T Float](x T) T {
	return growing(&i0Scaled, belowOverflow(x)).Value()
}

// i1 returns I₁(x), the modified Bessel function of the first kind of order one.
//
// It overflows for |x| beyond about 713.99 (91.91 for float32).
//
// Special cases are:
//
//	I1(±0) = ±0
//	I1(±Inf) = ±Inf
//	I1(NaN) = NaN
func i1[T Float](x T) T {
	// The table holds e⁻ˣ·I₁(x)/x, which has no zero at the origin.
	a := belowOverflow(x)
	ratio := growing(&i1Scaled, a)
	return FlipSign(Ldexp(FMA(ratio.Frac.Hi, a, ratio.Frac.Lo*a), ratio.Exp), x)
}

// belowOverflow returns |x|, capped just past where I₀ and I₁ overflow.
func belowOverflow[T Float](x T) T {
	return AtMost(Abs(x), Pick[T](93, 715))
}

// growing returns eˣ times the slowly varying function that scaled tabulates.
func growing[T Float](scaled *Table, x T) elementary.Scaled[T] {
	return elementary.Exp(Pair[T]{Hi: x}).Mul(Piecewise(scaled, x))
}
