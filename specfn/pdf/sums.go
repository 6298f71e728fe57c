//isomath:kernel

package pdf

import (
	"github.com/isomath/isomath/internal/elementary"
	"github.com/isomath/isomath/internal/graph"
	. "github.com/isomath/isomath/internal/kernel"
)

// fixedPlus returns hi + lo + term, for a term of at most 1 in size. Each word gains the part of the term
// that is on its grid, so neither addition rounds. See [graph.HiBits].
func fixedPlus[T Float](hi, lo, term T) Pair[T] {
	const coarse, fine = 0x1.8p52 / (1 << graph.HiBits), 0x1.8p52 / (1 << (graph.HiBits + graph.LoBits))
	high := (term + coarse) - coarse
	return Pair[T]{Hi: hi + high, Lo: lo + (((term - high) + fine) - fine)}
}

// logDensity returns log p, or NaN unless p is positive and finite.
func logDensity[T Float](p T) T {
	return nanUnless(positive(p), elementary.Log(p).Sum())
}

// The next four are the kernels of [graph.Sums].

func sumLog[T Float](p, hi, lo T) Pair[T] {
	return fixedPlus(hi, lo, T(logDensity(p)*graph.LogUnit))
}

func sumWeightedLog[T Float](p, hi, lo, weight, unit T) Pair[T] {
	return fixedPlus(hi, lo, T(logDensity(p)*T(weight*unit)))
}

func sumShortfall[T Float](p, hi, lo T) Pair[T] {
	if p < 0 {
		return fixedPlus(hi, lo, T(1/(1-T(1/p))))
	}
	return Pair[T]{Hi: hi, Lo: lo}
}

func sumScaled[T Float](x, hi, lo, unit T) Pair[T] {
	return fixedPlus(hi, lo, T(x*unit))
}
