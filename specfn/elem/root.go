//isomath:kernel

package elem

import . "github.com/isomath/isomath/internal/kernel"

// rsqrt returns 1/√x.
//
// Special cases are:
//
//	Rsqrt(±0) = ±Inf
//	Rsqrt(x < 0) = NaN
//	Rsqrt(+Inf) = +0
//	Rsqrt(NaN) = NaN
func rsqrt[T Float](x T) T {
	g := 1 / Sqrt(x)
	y := polishedRsqrt(g, TwoProd(x, g))
	if IsNaN(y) {
		y = g
	}
	return y
}

// polishedRsqrt takes a Newton step from a g near 1/√x, given s = x·g.
func polishedRsqrt[T Float](g T, s Pair[T]) T {
	return FMA(0.5*g, FMA(-s.Lo, g, FMA(-s.Hi, g, 1)), g)
}

// root returns √x with a low word good to four bits. The remainder x - Hi² must not underflow.
func root[T Float](x T) Pair[T] {
	s := Sqrt(x)
	return Pair[T]{Hi: s, Lo: T(FMA(-s, s, x) * roughRatio(0.5, s))}
}

// roughRatio returns c/x within 5.1%, for a power of two c and a positive x far from overflow.
// It uses the bits of a float as its logarithm. For x = 0 the result is large but finite.
func roughRatio[T Float](c, x T) T {
	return WithHighWord[T](0, HighWord(T(0.9494*c))+HighWord[T](1)-HighWord(x))
}

// cbrt returns the cube root of x. It is exact for a perfect cube.
//
// Special cases are:
//
//	Cbrt(±0) = ±0
//	Cbrt(±Inf) = ±Inf
//	Cbrt(NaN) = NaN
func cbrt[T Float](x T) T {
	a := Abs(x)
	y := cubeRoot(a)
	if Unlikely(!(a >= cubeTiny[T]() && a < Inf[T]())) {
		y = T(cubeRoot(T(a*0x1p108)) * 0x1p-36)
		if !(a > 0 && a < 1) {
			y = a
		}
	}
	return FlipSign(y, x)
}

// rcbrt returns 1/∛x.
//
// Special cases are:
//
//	Rcbrt(±0) = ±Inf
//	Rcbrt(±Inf) = ±0
//	Rcbrt(NaN) = NaN
func rcbrt[T Float](x T) T {
	a := Abs(x)
	y := reciprocalCubeRoot(a)
	if Unlikely(!(a >= cubeTiny[T]() && a < Inf[T]())) {
		y = T(reciprocalCubeRoot(T(a*0x1p108)) * 0x1p36)
		if !(a > 0 && a < 1) {
			y = 1 / a
		}
	}
	return FlipSign(y, x)
}

// cubeTiny is where the remainder of a cube root starts to underflow.
func cubeTiny[T Float]() T {
	return Pick[T](0x1p-100, 0x1p-960)
}

// cubeRoot takes a Newton step from y = a·g², with the remainder a - y³ almost exact.
func cubeRoot[T Float](a T) T {
	g := halfPreciseRcbrt(a)
	slope := T(g * g)
	y := T(a * slope)
	square := TwoProd(y, y)
	return FMA(FMA(-square.Lo, y, FMA(-square.Hi, y, a)), slope*(1.0/3), y)
}

// reciprocalCubeRoot takes a Newton step from g, with the defect 1 - a·g³ almost exact.
func reciprocalCubeRoot[T Float](a T) T {
	g := halfPreciseRcbrt(a)
	p, q := TwoProd(a, g), TwoProd(g, g)
	return FMA(FMA(-p.Lo, q.Hi, FMA(-p.Hi, q.Lo, FMA(-p.Hi, q.Hi, 1))), g*(1.0/3), g)
}

// halfPreciseRcbrt returns 1/∛a for a normal a, to a few bits more than half of T's.
//
// The bits of a float are nearly its logarithm, so dividing them by -3 gives a
// guess g within 3.5%. The root is g·(1 - h)^(-1/3), where h = 1 - a·g³.
func halfPreciseRcbrt[T Float](a T) T {
	third := Nearest(T(HighWord(a)), -1.0/(3<<8)).Int << 8
	g := WithHighWord[T](0, third+HighWord(Pick[T](0x1.443ap42, 0x1.eee9p340)))
	return T(g * Poly(Coeffs[T](&rcbrtSeries), FMA(-T(a*g), g*g, 1)))
}
