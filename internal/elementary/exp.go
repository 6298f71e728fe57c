//isomath:kernel

package elementary

import . "github.com/isomath/isomath/internal/kernel"

// A Scaled is Frac·2^Exp. Keeping the power of two apart until the end lets a
// product be finite when one of its factors is not.
type Scaled[T Float] struct {
	Frac Pair[T]
	Exp  int32
}

// Exp returns eˣ for a tight x with |x| ≤ 2000. Frac is between 0.97 and 2,
// with a relative error of about 2⁻⁴ ULP.
//
// With k the integer nearest 16x/ln 2 and r = x - k·ln 2/16,
//
//	eˣ = 2^⌊k/16⌋ · 2^((k mod 16)/16) · eʳ.
func Exp[T Float](x Pair[T]) Scaled[T] {
	step := PairOf(Coeffs[T](&ln2Over16))
	k := Nearest(x.Hi, 16/0.693147180559945309417)
	// The first FMA cancels the leading bits of x, and is exact.
	r := FMA(-k.Float, step.Hi, x.Hi) + FMA(-k.Float, step.Lo, x.Lo)
	expm1 := FMA(r*r, Poly(Coeffs[T](&expSeries), r), r)
	power := Row[T](&expPowers, k.Int&15)
	return Scaled[T]{Pair[T]{Hi: power[0], Lo: FMA(power[0], expm1, power[1])}, k.Int >> 4}
}

// Vanishing is a cap for the argument of [Exp], somewhat past underflow. At the
// cap, Pow2(Exp + 64) comes out as zero. A product then vanishes without passing
// through the subnormal numbers, which most processors are slow at.
func Vanishing[T Float]() T {
	return Pick[T](-132.05, -753.1)
}

// Mul returns s·p.
func (s Scaled[T]) Mul(p Pair[T]) Scaled[T] {
	return Scaled[T]{s.Frac.Mul(p), s.Exp}
}

// Value rounds s to one word.
func (s Scaled[T]) Value() T {
	return Ldexp(s.Frac.Sum(), s.Exp)
}

// Large is a faster [Scaled.Value] for an Exp from 0 to just past overflow.
func (s Scaled[T]) Large() T {
	return LdexpBy(s.Frac.Sum(), s.Exp, 0x1p48)
}

// Small is a faster [Scaled.Value] for an Exp from 0 down to that at [Vanishing].
func (s Scaled[T]) Small() T {
	return LdexpBy(s.Frac.Sum(), s.Exp, 0x1p-64)
}

// From returns c - s, where s is at most half of c.
func (s Scaled[T]) From(c T) Pair[T] {
	// Below 2⁻⁶⁴ s has no effect.
	scale := Pow2[T](max(s.Exp, -64))
	diff := FastTwoSum(c, -T(s.Frac.Hi*scale))
	return Pair[T]{Hi: diff.Hi, Lo: FMA(-s.Frac.Lo, scale, diff.Lo)}
}
