// Package points chooses the arguments at which a function is tested, and has Arb give their values.
package points

import (
	"math/rand/v2"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/tools/internal/fit"
)

// A Recipe defines a function's exact value and says where it is hard to compute.
// Real arguments and results are complex numbers with no imaginary part.
type Recipe struct {
	Exact fit.Func
	// Cancelling, for a complex function, returns the two terms whose difference it is at z, or nil.
	Cancelling func(z complex128) []fit.Func
	// PartsCancel says that a component too is measured in ULP of those terms' components.
	PartsCancel bool
	// EachPart, for a complex function, says where the bound on components applies.
	EachPart func(z complex128) bool
	// Pole, for a real function, returns its result at x if that is a pole, and otherwise 0.
	Pole func(x float64) float64
	// Special maps arguments to results that no computation gives: limits and signed zeros.
	Special []Case
	// Choose adds the arguments particular to the function. Every function gets random ones too.
	Choose func(*Set)
}

// A Case is an argument and its exact result.
type Case struct{ Arg, Want complex128 }

// Generate returns reference points for f: n at random, and those that the recipe chooses.
func Generate[T kernel.Float](f catalogue.Function, r Recipe, n int, seed uint64) []reference.Point[T] {
	s := &Set{Precision: precisionOf[T](), Random: rand.New(rand.NewPCG(seed, 0)), N: n}
	for _, d := range []sample.Distribution{sample.Typical, sample.Negative, sample.Small, sample.Tails, sample.Large, sample.LogUniform} {
		region, count := reference.Binades, n/8
		switch d {
		case sample.Typical:
			region, count = reference.Typical, n/4
		case sample.LogUniform:
			count = n / 4
		}
		x := make([]T, f.Parts())
		for range count {
			sample.Fill(x, f, d, s.Random)
			z := complex(float64(x[0]), 0)
			if f.Complex {
				z = complex(real(z), float64(x[1]))
			}
			s.Add(region, z)
		}
	}
	if !f.Complex {
		s.extremes()
	}
	r.Choose(s)

	var points []reference.Point[T]
	for _, c := range r.Special {
		points = append(points, reference.Point[T]{Region: reference.Special, Parts: [2]reference.Part[T]{
			{Arg: T(real(c.Arg)), Want: T(real(c.Want))}, {Arg: T(imag(c.Arg)), Want: T(imag(c.Want))},
		}})
	}
	solved := make([]reference.Point[T], len(s.args))
	fit.InParallel(len(solved), func(i int) { solved[i] = Solve[T](f, r, s.args[i].z, s.args[i].region) })
	return append(points, solved...)
}

func precisionOf[T kernel.Float]() fit.Precision {
	if kernel.Single[T]() {
		return fit.Single
	}
	return fit.Double
}
