//isomath:kernel

package pdf

import . "github.com/isomath/isomath/internal/kernel"

// logDensity returns log p, or NaN unless p is positive and finite.
func logDensity[T Float](p T) T {
	if Rare(!(p >= Pick[T](0x1p-126, 0x1p-1022) && p < Inf[T]())) {
		return nanUnless(positive(p), logSize(p).Hi)
	}
	return quickLog(p)
}

// The next three are the kernels of a graph.Sums.

func sumLog[T Float](p, hi, lo T) Pair[T] {
	return FixedPlus(hi, lo, T(logDensity(p)*LogUnit))
}

func sumWeightedLog[T Float](p, hi, lo, weight, unit T) Pair[T] {
	return FixedPlus(hi, lo, T(logDensity(p)*T(weight*unit)))
}

func sumShortfall[T Float](p, hi, lo T) Pair[T] {
	if p < 0 {
		return FixedPlus(hi, lo, T(1/(1-T(1/p))))
	}
	return Pair[T]{Hi: hi, Lo: lo}
}
