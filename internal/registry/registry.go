// Package registry finds a catalogue function's code by its name, for the
// commands, conformance and benchmarks.
//
// It reaches the unexported portable forms by go:linkname. If the packages
// registered them instead, every program would link every function.
package registry

import (
	"iter"
	"slices"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/sample"
)

// Forms are the ways to run a function on the CPU.
type Forms[E dispatch.Number] struct {
	Portable dispatch.Loop[E] // the kernel as the Go compiler builds it
	Scalar   dispatch.Loop[E] // the public scalar form
	Slice    dispatch.Loop[E] // the public slice form
}

// An entry is a Forms of any element type.
type entry interface{ isForms() }

func (Forms[E]) isForms() {}

// Of returns the forms of f. E must be complex if and only if f is.
func Of[E dispatch.Number](f catalogue.Function) Forms[E] {
	if single, ok := entries[f.Name][0].(Forms[E]); ok {
		return single
	}
	return entries[f.Name][1].(Forms[E])
}

// A Batch maps rows of arguments to results. A row is an argument and then any
// parameters, and a complex number is two floats, so one piece of code can serve
// every function. It may work in place: dst may start where rows does.
type Batch[T kernel.Float] func(dst, rows []T)

// Try runs b in the form that a device's batch has.
func (b Batch[T]) Try(dst, rows []T) error {
	b(dst, rows)
	return nil
}

// Batches are Forms as a Batch each.
type Batches[T kernel.Float] struct{ Portable, Scalar, Slice Batch[T] }

// BatchesOf returns the forms of f in precision T.
func BatchesOf[T float32 | float64](f catalogue.Function) Batches[T] {
	switch {
	case !f.Complex:
		return batches[T, T](f)
	case kernel.Single[T]():
		return batches[T, complex64](f)
	}
	return batches[T, complex128](f)
}

func batches[T kernel.Float, E dispatch.Number](f catalogue.Function) Batches[T] {
	batch := func(loop dispatch.Loop[E]) Batch[T] {
		return func(dst, rows []T) {
			for run := range Runs(f, dst, rows) {
				var p dispatch.Params[E]
				copy(p[:], dispatch.Cast[E](run.Params[:]))
				loop(dispatch.Cast[E](run.Dst), dispatch.Cast[E](run.X), p)
			}
		}
	}
	forms := Of[E](f)
	return Batches[T]{batch(forms.Portable), batch(forms.Scalar), batch(forms.Slice)}
}

// A Run is consecutive rows with the same parameters, as a slice form takes them.
type Run[T kernel.Float] struct {
	Dst, X []T
	Params dispatch.Params[T]
}

// Runs splits rows into runs. It gathers the arguments of a function with parameters in dst.
func Runs[T kernel.Float](f catalogue.Function, dst, rows []T) iter.Seq[Run[T]] {
	return func(yield func(Run[T]) bool) {
		if len(f.Params) == 0 {
			yield(Run[T]{Dst: dst, X: rows})
			return
		}
		for width := f.Args(); len(rows) > 0; {
			var run Run[T]
			copy(run.Params[:], rows[1:width])
			n := 0
			for ; len(rows) > 0 && slices.EqualFunc(rows[1:width], run.Params[:width-1], sample.Same); n++ {
				dst[n], rows = rows[0], rows[width:]
			}
			run.Dst, run.X, dst = dst[:n], dst[:n], dst[n:]
			if !yield(run) {
				return
			}
		}
	}
}
