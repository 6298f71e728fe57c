//isomath:kernel

package pdf

import . "github.com/isomath/isomath/internal/kernel"

// These kernels each take one term of a shape that has a list of coefficients. They carry two words, since the terms
// can cancel. The high word alone is what plain arithmetic would give, so it is right where the low word overflows.

// hornerTerm returns (hi + lo)·x + c.
func hornerTerm[T Float](x, hi, lo, c T) Pair[T] {
	return Pair[T]{Hi: hi, Lo: lo}.Times(x).Plus(c)
}

// dotTerm returns hi + lo + c·x.
func dotTerm[T Float](x, hi, lo, c T) Pair[T] {
	return Pair[T]{Hi: hi, Lo: lo}.Add(TwoProd(x, c))
}

// clenshawTerm returns t·b - before + c.
func clenshawTerm[T Float](tHi, tLo, bHi, bLo, beforeHi, beforeLo, c T) Pair[T] {
	return Pair[T]{Hi: tHi, Lo: tLo}.Mul(Pair[T]{Hi: bHi, Lo: bLo}).Add(Pair[T]{Hi: -beforeHi, Lo: -beforeLo}).Plus(c)
}

// bernsteinTerm returns sum·y + c·power.
func bernsteinTerm[T Float](sumHi, sumLo, yHi, yLo, powerHi, powerLo, c T) Pair[T] {
	return Pair[T]{Hi: sumHi, Lo: sumLo}.Mul(Pair[T]{Hi: yHi, Lo: yLo}).Add(Pair[T]{Hi: powerHi, Lo: powerLo}.Times(c))
}

// binomialPower returns power·x·up/down.
func binomialPower[T Float](powerHi, powerLo, xHi, xLo T, factor Pair[T]) Pair[T] {
	return Pair[T]{Hi: powerHi, Lo: powerLo}.Mul(Pair[T]{Hi: xHi, Lo: xLo}).Mul(factor)
}

func binomialPowerSetup[T Float](up, down T) Pair[T] {
	return over(Pair[T]{Hi: up}, down)
}

// fraction returns (x - from)/(to - from).
func fraction[T Float](x, from, to T) Pair[T] {
	if Abs(x)+Abs(from)+Abs(to) > Pick[T](0x1p126, 0x1p1022) {
		x, from, to = T(0.25*x), T(0.25*from), T(0.25*to)
	}
	width := TwoSum(to, -from)
	q := over(TwoSum(x, -from), width.Hi)
	return Pair[T]{Hi: q.Hi, Lo: FMA(-q.Hi, T(width.Lo/width.Hi), q.Lo)}
}

// rounded returns hi + lo.
func rounded[T Float](hi, lo T) T {
	if IsFinite(lo) {
		return hi + lo
	}
	return hi
}
