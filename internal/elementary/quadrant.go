//isomath:kernel

package elementary

import . "github.com/isomath/isomath/internal/kernel"

// A Quadrant is the angle Count·π/2 + Rest, modulo 2π, with a tight Rest of about π/4 at most.
// It needs no table, so it is faster than an [Angle], but leaves only enough accuracy for one more rounding.
type Quadrant[T Float] struct {
	Count int32
	Rest  Pair[T]
}

// QuadrantOf returns the angle x ≥ 0. For an infinite x, Rest is NaN.
func QuadrantOf[T Float](x T) Quadrant[T] {
	step := Coeffs[T](&halfPi)
	k := Nearest(x, 2/3.14159265358979323846)
	// The first FMA cancels the leading bits of x, and is exact. So is first - hi,
	// and the next FMA then recovers what both the product and the difference lost.
	first := FMA(-k.Float, step[0], x)
	hi := first - T(k.Float*step[1])
	q := Quadrant[T]{k.Int, Pair[T]{Hi: hi, Lo: FMA(-k.Float, step[2], FMA(-k.Float, step[1], first-hi))}}
	if Unlikely(x >= Pick[T](0x1p20, 0x1p40)) {
		far := reduceFar(x, 0, 4)
		q = Quadrant[T]{far.Steps, far.Rest.Tight()}
	}
	return q
}

// QuadrantOfHalfTurns returns the angle π·x. For an infinite x, Rest is NaN.
func QuadrantOfHalfTurns[T Float](x T) Quadrant[T] {
	x = FMA(-2, Round(T(0.5*x)), x)
	k := Nearest(x, 2)
	return Quadrant[T]{k.Int, PairOf(Coeffs[T](&halfPi)).Times(FMA(x, 2, -k.Float))}
}

// SinRest returns sin q.Rest within 0.45 ULP.
func (q Quadrant[T]) SinRest() Pair[T] {
	r, square := q.Rest, T(q.Rest.Hi*q.Rest.Hi)
	return Pair[T]{Hi: r.Hi, Lo: FMA(r.Hi*square, Poly(Coeffs[T](&quadrantSin), square), r.Lo)}
}

// FineSinRest is [Quadrant.SinRest] within 0.25 ULP. It weighs the low word by the slope.
func (q Quadrant[T]) FineSinRest() Pair[T] {
	q.Rest.Lo = T(q.Rest.Lo * q.CosRest().Hi)
	return q.SinRest()
}

// CosRest returns cos q.Rest within 0.2 ULP.
func (q Quadrant[T]) CosRest() Pair[T] {
	r, square := q.Rest, T(q.Rest.Hi*q.Rest.Hi)
	head := NearFMA(T(-0.5*r.Hi), r.Hi, 1)
	return Pair[T]{Hi: head.Hi, Lo: FMA(square*square, Poly(Coeffs[T](&quadrantCos), square), FMA(-r.Hi, r.Lo, head.Lo))}
}

// Sin returns sin q in one word.
func (q Quadrant[T]) Sin() T {
	sin, y := q.SinRest().Sum(), q.CosRest().Sum()
	if q.Count&1 == 0 {
		y = sin
	}
	return FlipSign(y, WithHighWord[T](0, q.Count<<30))
}

// Cos returns cos q in one word.
func (q Quadrant[T]) Cos() T {
	return Quadrant[T]{q.Count + 1, q.Rest}.Sin()
}
