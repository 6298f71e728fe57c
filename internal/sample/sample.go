// Package sample draws arguments for tests, conformance runs and benchmarks.
// A complex argument is two consecutive floats.
package sample

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
)

// A Distribution is a way to draw arguments.
type Distribution string

// The distributions.
const (
	Typical    Distribution = "typical"     // uniform over the catalogue's typical range
	Sorted     Distribution = "sorted"      // the same, in order
	Negative   Distribution = "negative"    // the same, mirrored in zero
	Small      Distribution = "small"       // the same, shrunk by up to 2¹²
	Tails      Distribution = "tails"       // the same, stretched 25 times
	Large      Distribution = "large"       // uniform up to 10⁶
	LogUniform Distribution = "log-uniform" // every finite binade of the domain alike
	AnyBits    Distribution = "any-bits"    // random bits, with zeros, infinities and NaNs mixed in
)

// All lists the distributions.
var All = []Distribution{Typical, Sorted, Negative, Small, Tails, Large, LogUniform, AnyBits}

// Fill fills x with arguments of f.
func Fill[T kernel.Float](x []T, f catalogue.Function, d Distribution, random *rand.Rand) {
	for i := range x {
		x[i] = draw[T](f.Typical[i%len(f.Typical)], f.NonNegative, d, random)
	}
	if d == Sorted && !f.Complex {
		slices.Sort(x)
	}
}

// Mixed fills x with arguments of every distribution: half in runs of one, so
// that whole vectors take one branch, and half shuffled, so that they do not.
func Mixed[T kernel.Float](x []T, f catalogue.Function, random *rand.Rand) {
	for run := range slices.Chunk(x, 64) {
		if random.IntN(2) == 0 {
			Fill(run, f, All[random.IntN(len(All))], random)
			continue
		}
		for i := range run {
			run[i] = draw[T](f.Typical[i%len(f.Typical)], f.NonNegative, All[random.IntN(len(All))], random)
		}
	}
}

func draw[T kernel.Float](r catalogue.Range, nonNegative bool, d Distribution, random *rand.Rand) T {
	// The conversion forbids fusing, so that a seed gives the same arguments on every machine.
	x := r.Lo + float64((r.Hi-r.Lo)*random.Float64())
	switch d {
	case Negative:
		x = -x
	case Small:
		x = math.Ldexp(x, -random.IntN(13))
	case Tails:
		x *= 25
	case Large:
		x *= 1e6 / r.Hi
	case LogUniform:
		for x = math.NaN(); !kernel.IsFinite(x); {
			x = anyFloat[T](random)
		}
		if nonNegative {
			x = math.Abs(x)
		}
	case AnyBits:
		if x = anyFloat[T](random); random.IntN(8) == 0 {
			special := [...]float64{0, 1, 2, 0.5, math.Inf(1), math.NaN(), math.Round(r.Hi * random.Float64())}
			x = math.Copysign(special[random.IntN(len(special))], random.Float64()-0.5)
		}
	}
	return T(x)
}

func anyFloat[T kernel.Float](random *rand.Rand) float64 {
	if kernel.Single[T]() {
		return float64(math.Float32frombits(random.Uint32()))
	}
	return math.Float64frombits(random.Uint64())
}

// Same reports whether a and b have the same bits, counting all NaNs as one.
func Same[T kernel.Float](a, b T) bool {
	return math.Float64bits(float64(a)) == math.Float64bits(float64(b)) || a != a && b != b
}
