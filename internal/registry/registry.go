// Package registry finds a catalogue function's code by its name, for the
// commands, conformance and benchmarks.
//
// It reaches the unexported portable forms by go:linkname. If the packages
// registered them instead, every program would link every function.
package registry

import (
	"unsafe"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
)

// Forms are the ways to run a function on the CPU.
type Forms[E dispatch.Number] struct {
	Portable func(E) E        // the kernel as the Go compiler builds it
	Scalar   func(E) E        // the public scalar form
	Slice    func(dst, x []E) // the public slice form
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

// A Batch maps x to dst, with each complex number as two consecutive floats.
// That lets one piece of code serve real and complex functions.
type Batch[T kernel.Float] func(dst, x []T)

// Try runs b in the form that a device's batch has.
func (b Batch[T]) Try(dst, x []T) error {
	b(dst, x)
	return nil
}

// Batches are Forms as a Batch each.
type Batches[T kernel.Float] struct{ Portable, Scalar, Slice Batch[T] }

// BatchesOf returns the forms of f in precision T.
func BatchesOf[T float32 | float64](f catalogue.Function) Batches[T] {
	switch {
	case !f.Complex:
		return batches[T](Of[T](f))
	case unsafe.Sizeof(T(0)) == 4:
		return batches[T](Of[complex64](f))
	}
	return batches[T](Of[complex128](f))
}

func batches[T kernel.Float, E dispatch.Number](f Forms[E]) Batches[T] {
	each := func(scalar func(E) E) Batch[T] {
		return func(dst, x []T) {
			out := dispatch.Cast[E](dst)
			for i, v := range dispatch.Cast[E](x) {
				out[i] = scalar(v)
			}
		}
	}
	return Batches[T]{each(f.Portable), each(f.Scalar), func(dst, x []T) { f.Slice(dispatch.Cast[E](dst), dispatch.Cast[E](x)) }}
}
