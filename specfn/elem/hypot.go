//isomath:kernel

package elem

import . "github.com/isomath/isomath/internal/kernel"

// hypot returns √(x² + y²). It overflows and underflows only when the result does.
//
// Special cases are, in order:
//
//	Hypot(±Inf, y) = Hypot(x, ±Inf) = +Inf, also if the other is NaN
//	Hypot(NaN, y) = Hypot(x, NaN) = NaN
func hypot[T Float](x, y T) T {
	return vector[T]{X: x, Y: y}.length(2)
}

// rhypot returns 1/√(x² + y²). It overflows and underflows only when the result does.
//
// Special cases are, in order:
//
//	Rhypot(±Inf, y) = Rhypot(x, ±Inf) = +0, also if the other is NaN
//	Rhypot(NaN, y) = Rhypot(x, NaN) = NaN
//	Rhypot(±0, ±0) = +Inf
func rhypot[T Float](x, y T) T {
	return vector[T]{X: x, Y: y}.inverseLength(2)
}

// norm3d returns √(x² + y² + z²). Its range and special cases are like those of [Hypot].
func norm3d[T Float](x, y, z T) T {
	return vector[T]{X: x, Y: y, Z: z}.length(3)
}

// rnorm3d returns 1/√(x² + y² + z²). Its range and special cases are like those of [Rhypot].
func rnorm3d[T Float](x, y, z T) T {
	return vector[T]{X: x, Y: y, Z: z}.inverseLength(3)
}

// norm4d returns √(x² + y² + z² + w²). Its range and special cases are like those of [Hypot].
func norm4d[T Float](x, y, z, w T) T {
	return vector[T]{x, y, z, w}.length(4)
}

// rnorm4d returns 1/√(x² + y² + z² + w²). Its range and special cases are like those of [Rhypot].
func rnorm4d[T Float](x, y, z, w T) T {
	return vector[T]{x, y, z, w}.inverseLength(4)
}

// normSquares returns (x² + y² + z² + w²)·scale², the step that Norm and Rnorm repeat.
func normSquares[T Float](x, y, z, w, scale T) Pair[T] {
	return vector[T]{x, y, z, w}.squares(scale, 4)
}

// A vector has up to four components. Its methods take their number n, which the compiler folds.
type vector[T Float] struct{ X, Y, Z, W T }

func (v vector[T]) length(n int32) T {
	sum := v.squares(1, n)
	y := rootOfSum(sum)
	if Unlikely(!isSafeSum(sum.Hi)) {
		scale := safeScale(sum.Hi)
		y = T(rootOfSum(v.squares(scale, n)) / scale)
		if v.isInfinite() {
			y = Inf[T]()
		}
	}
	return y
}

func (v vector[T]) inverseLength(n int32) T {
	sum := v.squares(1, n)
	y := inverseRootOfSum(sum)
	if Unlikely(!isSafeSum(sum.Hi)) {
		scale := safeScale(sum.Hi)
		y = scaledInverseRoot(v.squares(scale, n), scale)
		if v.isInfinite() {
			y = 0
		}
	}
	return y
}

// squares returns the square of the length of v·scale.
func (v vector[T]) squares(scale T, n int32) Pair[T] {
	sum := squareOf(T(v.X * scale)).Add(squareOf(T(v.Y * scale)))
	if n > 2 {
		sum = sum.Add(squareOf(T(v.Z * scale)))
	}
	if n > 3 {
		sum = sum.Add(squareOf(T(v.W * scale)))
	}
	return sum
}

func squareOf[T Float](x T) Pair[T] { return TwoProd(x, x) }

func (v vector[T]) isInfinite() bool {
	return Abs(v.X) == Inf[T]() || Abs(v.Y) == Inf[T]() || Abs(v.Z) == Inf[T]() || Abs(v.W) == Inf[T]()
}

// isSafeSum reports whether a sum of squares has lost nothing that matters to underflow, and suits [roughRsqrt].
func isSafeSum[T Float](sum T) bool {
	return between(sum, Pick[T](0x1p-90, 0x1p-900), rootLimit[T]())
}

// safeScale returns a power of two for the terms of an unsafe sum of squares that makes it safe, unless they are all zero.
func safeScale[T Float](sum T) T {
	if sum < 1 {
		return Pick[T](0x1p105, 0x1p630)
	}
	return Pick[T](0x1p-100, 0x1p-600)
}

func rootOfSum[T Float](sum Pair[T]) T {
	s := Sqrt(sum.Hi)
	return FMA(FMA(-s, s, sum.Hi)+sum.Lo, roughRatio(0.5, s), s)
}

func inverseRootOfSum[T Float](sum Pair[T]) T {
	g := roughRsqrt(sum.Hi)
	return correctedRsqrt(g, FMA(-sum.Lo, g*g, FMA(-sum.Hi, g*g, 1)))
}

// scaledInverseRoot returns scale/√sum for a sum that is safe or zero.
func scaledInverseRoot[T Float](sum Pair[T], scale T) T {
	y := T(inverseRootOfSum(sum) * scale)
	if sum.Hi == 0 {
		y = Inf[T]()
	}
	return y
}
