//isomath:kernel

package elem

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// pow returns xʸ. It is exact where T holds the result.
//
// Special cases are, in order:
//
//	Pow(x, ±0) = 1 for any x, NaN included
//	Pow(1, y) = 1 for any y, NaN included
//	Pow(NaN, y) = Pow(x, NaN) = NaN
//	Pow(-1, ±Inf) = 1
//	Pow(x, +Inf) = +Inf for |x| > 1, and +0 for |x| < 1
//	Pow(x, -Inf) = +0 for |x| > 1, and +Inf for |x| < 1
//	Pow(+0, y) = +0 for y > 0, and +Inf for y < 0
//	Pow(+Inf, y) = +Inf for y > 0, and +0 for y < 0
//	Pow(-x, y) = NaN for a finite x > 0 and a y that is not an integer
//	Pow(-x, y) = -Pow(x, y) for an odd y, and otherwise Pow(x, y), also for x = 0 and +Inf
func pow[T Float](x, y T) T {
	power := elementary.FineLog(Abs(x)).Times(y)
	e := elementary.ExpOfPair(power)
	z := e.Normal()
	if Unlikely(!(Abs(power.Hi) < expLimit[T]() && isPositiveNormal(x))) {
		z = powEdge(x, y, power.Hi, e)
	}
	return z
}

// powEdge returns any xʸ, given y·log|x| and its exponential, which mean nothing unless x is finite and not zero.
func powEdge[T Float](x, y, power T, e elementary.Exponential[T]) T {
	a := Abs(x)
	ordinary := a > 0 && a < Inf[T]()
	if !ordinary {
		power = T((a - 1) * Inf[T]() * y)
	}
	z := saturated(e, power, expLimit[T]())
	if y == 0 || x == 1 || x == -1 && Abs(y) == Inf[T]() {
		z = 1
	}
	whole, half := Round(y) == y, T(0.5*y)
	if whole && Round(half) != half {
		z = FlipSign(z, x)
	}
	if !whole && x < 0 && ordinary {
		z = NaN[T]()
	}
	return z
}
