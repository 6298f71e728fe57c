//isomath:kernel

package elem

import . "github.com/isomath/isomath/internal/kernel"

// asin returns the arcsine of x, in radians.
//
// Special cases are:
//
//	Asin(±0) = ±0
//	Asin(|x| > 1) = NaN
//	Asin(NaN) = NaN
func asin[T Float](x T) T {
	a := Abs(x)
	var eighths, factor T = 0, 1
	if a > 0.5 {
		eighths, factor = 2, -2
	}
	return FlipSign(eighthTurnsPlus(eighths, factor, foldedArcsine(a)), x)
}

// acos returns the arccosine of x, in radians.
//
// Special cases are:
//
//	Acos(1) = +0
//	Acos(|x| > 1) = NaN
//	Acos(NaN) = NaN
func acos[T Float](x T) T {
	a, sign := Abs(x), FlipSign(1, x)
	eighths, factor, twice := T(2), -sign, sign+sign
	if a > 0.5 {
		eighths, factor = 2-twice, twice
	}
	return eighthTurnsPlus(eighths, factor, foldedArcsine(a))
}

// foldedArcsine returns asin a for a ≤ ½, and otherwise asin √((1 - a)/2), which is half of acos a.
func foldedArcsine[T Float](a T) Pair[T] {
	square := AtMost(T(a*a), FMA(a, -0.5, 0.5))
	s := root(square)
	if !(a > 0.5) {
		s = Pair[T]{Hi: a}
	}
	return Pair[T]{Hi: s.Hi, Lo: FMA(s.Hi*square, Poly(Coeffs[T](&asinSeries), square), s.Lo)}
}

// eighthTurnsPlus returns n·π/4 + factor·p, where n is 0, 2 or 4 and factor is a power of two.
func eighthTurnsPlus[T Float](n, factor T, p Pair[T]) T {
	step := PairOf(Coeffs[T](&quarterPi))
	head := NearFMA(factor, p.Hi, T(n*step.Hi))
	return head.Hi + FMA(factor, p.Lo, FMA(n, step.Lo, head.Lo))
}

// atan returns the arctangent of x, in radians.
//
// Special cases are:
//
//	Atan(±0) = ±0
//	Atan(±Inf) = ±π/2
//	Atan(NaN) = NaN
func atan[T Float](x T) T {
	a := AtMost(Abs(x), 0x1p60)
	var eighths T
	if a > 1 {
		eighths = -2
	}
	return FlipSign(Abs(arctangent(AtMost(a, 1), AtLeast(a, 1), eighths)), x)
}

// arctangent returns n·π/4 + atan(small/large), for 0 ≤ small ≤ large. A ratio above ½ is brought down by
//
//	atan(small/large) = π/4 + atan((small - large)/(small + large)),
//
// where the difference is exact.
func arctangent[T Float](small, large, n T) T {
	var less, more, turn T
	if small+small > large {
		less, more, turn = large, small, 1
	}
	over, under := small-less, FastTwoSum(large, more)
	q := T(over / under.Hi)
	square := T(q * q)
	rest := T(FMA(-q, under.Lo, FMA(-q, under.Hi, over)) * roughRatio(1, under.Hi))

	step := PairOf(Coeffs[T](&quarterPi))
	n += turn
	hi := FMA(n, step.Hi, q)
	low := FMA(n, step.Lo, FMA(n, step.Hi, -hi)+q) + FMA(-square, rest, rest)
	return hi + FMA(q*square, Poly(Coeffs[T](&atanSeries), square), low)
}
