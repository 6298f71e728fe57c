// Package dispatch runs a function over slices: it picks the code that the CPU
// allows, deals with tails and rare lanes, and shares long slices among cores.
package dispatch

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Number is the set of element types.
type Number interface {
	~float32 | ~float64 | ~complex64 | ~complex128
}

// MaxParams is how many parameters a function can have besides its argument.
const MaxParams = 2

// Params are the parameters of a call. Those that the function lacks are zero.
type Params[E Number] [MaxParams]E

// A Loop maps x to dst, one element at a time.
type Loop[E Number] func(dst, x []E, p Params[E])

// Forms are the implementations of one function for one element type. Without assembly only Portable is set.
type Forms[E Number] struct {
	Portable, Scalar Loop[E]
	Vector           Vector[E]
}

// A Vector maps n elements of x to dst, where n is a positive number of whole vectors.
//
// It stops early at a vector in which some lanes are rare. That vector's results
// go to aside and not to dst, so its arguments survive a call in place. It then
// returns the count of elements left, that vector's included, and a bit for each rare lane.
type Vector[E Number] func(dst, x *E, n int, aside *E, p Params[E]) (left int, rare uint32)

const (
	maxLanes = 8

	// scalarTailBytes is the longest tail for which scalar calls beat padding a vector.
	scalarTailBytes = 32

	// chunkBytes bounds one call into assembly, which the garbage collector cannot interrupt.
	chunkBytes = 32 << 10

	// shareBytes is the least work for which waking another core pays.
	shareBytes = 256 << 10
)

// Map applies a function to x, in the forms whose elements are the size of a T. Its panics start with name.
func Map[T, Single, Double Number](name string, dst, x []T, p Params[T], single *Forms[Single], double *Forms[Double]) {
	if err := CheckSlices(dst, x); err != nil {
		panic(name + ": " + err.Error())
	}
	if unsafe.Sizeof(T(0)) == unsafe.Sizeof(Single(0)) {
		single.apply(Cast[Single](dst), Cast[Single](x), *(*Params[Single])(unsafe.Pointer(&p)))
	} else {
		double.apply(Cast[Double](dst), Cast[Double](x), *(*Params[Double])(unsafe.Pointer(&p)))
	}
}

// CheckSlices returns an error unless dst and x are equally long, and either the same or apart.
func CheckSlices[T Number](dst, x []T) error {
	if len(dst) != len(x) {
		return fmt.Errorf("slice lengths differ: %d results for %d arguments", len(dst), len(x))
	}
	to, from := uintptr(unsafe.Pointer(unsafe.SliceData(dst))), uintptr(unsafe.Pointer(unsafe.SliceData(x)))
	if size := uintptr(len(x)) * unsafe.Sizeof(T(0)); to != from && to < from+size && from < to+size {
		return errOverlap
	}
	return nil
}

var errOverlap = errors.New("the slices partly overlap")

// Cast returns the memory of s as elements of another type.
func Cast[To, From Number | ~byte](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(From(0))/unsafe.Sizeof(To(0)))
}

func (f *Forms[E]) apply(dst, x []E, p Params[E]) {
	size := int(unsafe.Sizeof(E(0)))
	if shares := len(x) / (shareBytes / size); shares > 1 {
		if workers := min(shares, runtime.GOMAXPROCS(0)); workers > 1 {
			f.share(dst, x, p, workers)
			return
		}
	}
	for chunk := chunkBytes / size; len(x) > chunk; dst, x = dst[chunk:], x[chunk:] {
		f.chunk(dst[:chunk], x[:chunk], p)
	}
	f.chunk(dst, x, p)
}

// share hands out pieces on demand, so that a slow core or a slow range of arguments holds nobody up.
func (f *Forms[E]) share(dst, x []E, p Params[E], workers int) {
	piece := shareBytes / int(unsafe.Sizeof(E(0))) / 2
	var taken atomic.Int64
	work := func() {
		for {
			from := taken.Add(int64(piece)) - int64(piece)
			if from >= int64(len(x)) {
				return
			}
			to := min(from+int64(piece), int64(len(x)))
			f.apply(dst[from:to], x[from:to], p)
		}
	}
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

func (f *Forms[E]) chunk(dst, x []E, p Params[E]) {
	if !Assembly {
		f.Portable(dst, x, p)
		return
	}
	lanes := lanesOf[E]()
	whole := len(x) &^ (lanes - 1)
	if whole > 0 {
		f.vectors(dst[:whole], x[:whole], p, lanes)
	}
	dst, x = dst[whole:], x[whole:]
	if len(x)*int(unsafe.Sizeof(E(0))) <= scalarTailBytes {
		f.Scalar(dst, x, p)
		return
	}
	// Repeating the last argument fills a vector without sending it down any new branch.
	var tail [maxLanes]E
	for i := range tail {
		tail[i] = x[min(i, len(x)-1)]
	}
	padded := unsafe.Slice(onStack(&tail[0]), lanes)
	f.vectors(padded, padded, p, lanes)
	copy(dst, tail[:])
}

// vectors runs whole vectors, and redoes their rare lanes one at a time.
func (f *Forms[E]) vectors(dst, x []E, p Params[E], lanes int) {
	var aside [maxLanes]E
	for len(x) > 0 {
		left, rare := f.Vector(&dst[0], &x[0], len(x), onStack(&aside[0]), p)
		if left == 0 {
			return
		}
		dst, x = dst[len(x)-left:], x[len(x)-left:]
		for lane := range lanes {
			if rare>>lane&1 != 0 {
				f.Scalar(dst[lane:lane+1], x[lane:lane+1], p)
			} else {
				dst[lane] = aside[lane]
			}
		}
		dst, x = dst[lanes:], x[lanes:]
	}
}

// lanesOf returns how many elements a vector holds. A complex element has a lane in each of two registers.
func lanesOf[E Number]() int {
	switch any(E(0)).(type) {
	case float32, complex64:
		return maxLanes
	}
	return maxLanes / 2
}

// onStack hides p from escape analysis. Assembly keeps no pointer, but the
// compiler cannot know that of a call through a function value.
func onStack[E Number](p *E) *E {
	address := uintptr(unsafe.Pointer(p))
	return *(**E)(unsafe.Pointer(&address))
}
