//isomath:kernel

package elem

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// sin returns the sine of x radians, for any x however large.
//
// Special cases are:
//
//	Sin(±0) = ±0
//	Sin(±Inf) = NaN
//	Sin(NaN) = NaN
func sin[T Float](x T) T {
	return FlipSign(shiftedSin(Abs(x), 0), x)
}

// cos returns the cosine of x radians, for any x however large.
//
// Special cases are:
//
//	Cos(±0) = 1
//	Cos(±Inf) = NaN
//	Cos(NaN) = NaN
func cos[T Float](x T) T {
	return shiftedSin(x, 8)
}

// shiftedSin returns sin(x + steps·π/16). An infinite x reduces to NaN.
func shiftedSin[T Float](x T, steps int32) T {
	angle := elementary.Radians(x)
	angle.Steps += steps
	return elementary.Sin(angle).Sum()
}
