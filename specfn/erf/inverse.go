//isomath:kernel

package erf

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// erfinv returns the inverse of the error function.
//
// Special cases are:
//
//	Erfinv(±0) = ±0
//	Erfinv(±1) = ±Inf
//	Erfinv(x) = NaN for |x| > 1
//	Erfinv(NaN) = NaN
func erfinv[T Float](x T) T {
	a := Abs(x)
	t := 1 - a
	return T(upperInverse(t, a-(1-t)).Sum() * FlipSign(1.0/lift, x))
}

// erfcinv returns the inverse of the complementary error function.
//
// It is accurate down to the smallest subnormal x, where Erfinv(1-x) is not.
//
// Special cases are:
//
//	Erfcinv(0) = +Inf
//	Erfcinv(1) = +0
//	Erfcinv(2) = -Inf
//	Erfcinv(x) = NaN for x < 0 or x > 2
//	Erfcinv(NaN) = NaN
func erfcinv[T Float](x T) T {
	return T(upperInverse(AtMost(x, 2-x), 0).Sum() * FlipSign(1.0/lift, 1-x))
}

// upperInverse returns lift·erfcinv(t - excess) for t ≤ 1, where excess is what t gained when it was rounded.
//
// The rows follow the binades of t towards the singularity. Beyond them the
// function is close to √L in L = -log t, and a second table follows that.
func upperInverse[T Float](t, excess T) Pair[T] {
	from := Pick[T](inverseFrom32, inverseFrom64)
	if t >= from {
		row := Row[T](&erfcinvNear, RowIndexFrom(&erfcinvNear, from, t))
		return RowWithZero(row, (t-row[0])-excess)
	}
	// The bits of t are near enough its logarithm to find the row, which then need not wait for L.
	binades := T(T(HighWord[T](1)-HighWord(t)) * Pow2[T](-FractionBits[T]()))
	row := Row[T](&erfcinvTail, RowIndex(&erfcinvTail, binades))
	l := elementary.Log(t).Neg()
	switch {
	case t > 0:
		return PlainRow(row, (l.Hi-row[0])+l.Lo)
	case t == 0:
		return Pair[T]{Hi: Inf[T]()}
	}
	return Pair[T]{Hi: NaN[T]()}
}
