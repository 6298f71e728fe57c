//isomath:kernel

package bessel

import . "github.com/isomath/isomath/internal/kernel"

// j0 returns J₀(x), the Bessel function of the first kind of order zero.
//
// The error is relative to the result, beside the zeros and for huge x too.
//
// Special cases are:
//
//	J0(±0) = 1
//	J0(±Inf) = 0
//	J0(NaN) = NaN
func j0[T Float](x T) T {
	a := Abs(x)
	if a < T(j0Near.Grid.To) {
		return PiecewiseWithZeros(&j0Near, a).Sum()
	}
	return wave(&order0Modulus, &order0Phase, &order0FinePhase, a, 4)
}
