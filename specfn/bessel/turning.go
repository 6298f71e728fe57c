//isomath:kernel

package bessel

import (
	"github.com/isomath/isomath/internal/elementary"
	. "github.com/isomath/isomath/internal/kernel"
)

// A largeOrder holds what the uniform expansions of J and Y need of an order ν ≥ [largeFrom].
type largeOrder[T Float] struct {
	Nu, Root, Scale Pair[T] // ν, √ν and ν^⅔
	InverseSquare   T
	// The turning zone reaches from ν - Below to ν + Above.
	Below, Above T
	Lag          elementary.Angle[T] // -πν/2
}

// largeOrderOf returns the largeOrder of a finite nu, given its [mod4].
//
//isomath:outline
func largeOrderOf[T Float](nu Pair[T], rest T) largeOrder[T] {
	// A third of the logarithm that the bits of ν spell gives ν^-⅓ to 5%. Each step cubes the error.
	r := WithHighWord[T](0, HighWord[T](0.97)-(HighWord(nu.Hi)-HighWord[T](1))>>14*5461)
	r = FMA(r, cubeRootGain(FMA(-nu.Hi*r*r, r, 1)), r)
	if !Single[T]() {
		r = FMA(r, cubeRootGain(FMA(-nu.Hi*r*r, r, 1)), r)
	}
	scale := nu.Times(r)
	cube := scale.Times(r).Times(r)
	gain := cubeRootGain((1 - cube.Hi) - cube.Lo)

	// The zone ends where |Z| is turningReach·∛2. There x/ν = 1 ± δ + 0.3·δ² - …
	reach := Pick[T](turningReach32, turningReach64)
	width, square := T(reach*scale.Hi*r), T(r*r)
	bend := T(0.3 * reach * square)
	return largeOrder[T]{
		nu, squareRoot(nu), FastTwoSum(scale.Hi, FMA(scale.Hi, gain, scale.Lo)), SeriesSquare(T(1 / nu.Hi)),
		FMA(-width, bend, width), FMA(width, bend, width), elementary.HalfTurns(T(rest * -0.5)),
	}
}

// cubeRootGain returns (1 - e)^-⅓ - 1 for a small e.
func cubeRootGain[T Float](e T) T {
	return T(e * FMA(e, FMA(e, 14.0/81, 2.0/9), 1.0/3))
}

// uniform returns J or Y of a large order, for a finite x > 0.
//
//isomath:outline
func uniform[T Float](x, side T, order largeOrder[T]) elementary.Scaled[T] {
	gap := (order.Nu.Hi - x) + order.Nu.Lo
	if gap < order.Below && -gap < order.Above {
		return elementary.Scaled[T]{Frac: turning(x, side, order)}
	}
	return debye(x, order.Nu, side, 0, false, order.Lag)
}

// turning returns J or Y in the turning zone.
//
// One change of variable Z(x) turns Bessel's equation into Airy's (Cherry, Trans. AMS 68, 224), and then
//
//	J = A·Ai(Z),  Y = -A·Bi(Z),  A² = -2/(x·Z′(x)).
//
// Z/ν^⅔ is the ζ of DLMF 10.20.2 plus a series in 1/ν². It is nearly linear in v = (√ν - √x)/(√ν + √x).
func turning[T Float](x, side T, order largeOrder[T]) Pair[T] {
	root := squareRoot(Pair[T]{Hi: x})
	v := settled(order.Root.Add(root.Neg())).Div(order.Root.Add(root))

	// Z reaches 17, so the first terms of ζ/v have two words. Their low words end the table.
	c := Coeffs[T](&turningZeta)
	lows := c[len(c)-turningHeads:]
	tail := jetOf(c[turningHeads:len(c)-turningHeads], v.Hi)
	ratio, slope := Pair[T]{Hi: tail.Value}, tail.Slope
	for i := turningHeads - 1; i >= 0; i-- {
		slope = FMA(slope, v.Hi, ratio.Hi)
		sum := NearFMA(ratio.Hi, v.Hi, c[i])
		ratio = Pair[T]{Hi: sum.Hi, Lo: FMA(ratio.Lo, v.Hi, sum.Lo+lows[i])}
	}
	shift := turningShiftAt(v.Hi, order.InverseSquare)
	speed := FastTwoSum(ratio.Hi, FMA(slope, v.Hi, shift.Slope+ratio.Lo))
	zeta := ratio.Times(v.Hi).Plus(shift.Value)
	zeta.Lo = FMA(speed.Hi, v.Lo, zeta.Lo)

	// dv/dx = (v² - 1)/4x.
	square := NearFMA(-v.Hi, v.Hi, 1)
	amplitude := overRootOf(tightMul(tightMul(speed, square), exactly(order.Scale, 0.125)))
	return amplitude.Mul(airy(tightMul(zeta, order.Scale), side))
}

// turningShiftAt returns the jet of Z/ν^⅔ - ζ, given m = 1/ν².
func turningShiftAt[T Float](v, m T) jet[T] {
	c := Coeffs[T](&turningShift)
	sum := jetOf(c[:4], v).timesPlus(m, jetOf(c[4:12], v))
	if !Single[T]() {
		sum = sum.timesPlus(m, jetOf(c[12:24], v)).timesPlus(m, jetOf(c[24:], v))
	}
	return jet[T]{Value: T(sum.Value * m), Slope: T(sum.Slope * m)}
}

// timesPlus returns the value and slope of m·v + c.
func (v jet[T]) timesPlus(m T, c jet[T]) jet[T] {
	return jet[T]{Value: FMA(v.Value, m, c.Value), Slope: FMA(v.Slope, m, c.Slope)}
}

// airy returns Ai(z) on the regular side and -Bi(z) on the other, for a z in the turning zone.
//
// A table gives the value and slope at the nearest multiple c of ¼. Airy's equation
// gives the other terms of the Taylor series in h = z - c:
//
//	t(k) = (c·h²·t(k-2) + h³·t(k-3))/(k·(k - 1)).
func airy[T Float](z Pair[T], side T) Pair[T] {
	k := Nearest(z.Hi, 4)
	c := T(k.Float * 0.25)
	h := TwoSum(z.Hi-c, z.Lo)
	index := k.Int + airyReach64
	if Single[T]() {
		index = k.Int + airyReach32
	}
	row := Row[T](&airySteps, index+index+(1-Nearest(side, 1).Int)>>1)

	square := SeriesSquare(h.Hi)
	a, b := T(c*square), T(h.Hi*square)
	first := TwoProd(row[1], h.Hi)
	older, old, last := row[0], first.Hi, T(a*row[0]*0.5)
	second, rest := last, FMA(row[3], h.Hi, FMA(row[1], h.Lo, first.Lo+row[2]))
	divisors := Coeffs[T](&airyDivisors)
	for i := range len(divisors) {
		older, old, last = old, last, T(FMA(a, old, b*older)*divisors[i])
		rest += last
	}
	return TwoSum(row[0], first.Hi).Plus(second + rest)
}
