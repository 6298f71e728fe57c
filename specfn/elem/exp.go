//isomath:kernel

package elem

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// exp returns eˣ.
//
// Special cases are:
//
//	Exp(±0) = 1
//	Exp(+Inf) = +Inf
//	Exp(-Inf) = 0
//	Exp(NaN) = NaN
func exp[T Float](x T) T {
	limit := -elementary.Vanishing[T]()
	return elementary.Exp(Pair[T]{Hi: AtLeast(AtMost(x, limit), -limit)}).Value()
}

// log returns the natural logarithm of x.
//
// Special cases are:
//
//	Log(1) = +0
//	Log(±0) = -Inf
//	Log(x < 0) = NaN
//	Log(+Inf) = +Inf
//	Log(NaN) = NaN
func log[T Float](x T) T {
	switch {
	case x > 0 && x < Inf[T]():
		return elementary.Log(x).Sum()
	case x == 0:
		return -Inf[T]()
	case x < 0:
		return NaN[T]()
	}
	return x
}
