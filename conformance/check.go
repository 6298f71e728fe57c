package conformance

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/numtext"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/sample"
)

// batchFloats bounds the memory that a run takes, whatever the number of samples.
const batchFloats = 1 << 21

// check runs one function in one precision on each back end.
func check[T kernel.Float](ctx context.Context, f catalogue.Function, points []reference.Point[T], backends []backend[T], o Options) ([]Result, error) {
	results := make([]Result, len(backends))
	for i, b := range backends {
		results[i] = Result{Function: f.Name, Type: reference.TypeName[T](), Backend: b.name, Bound: f.Bound.String()}
	}
	size := max(min(o.Samples, batchFloats/f.Parts()), len(points)) * f.Parts()
	want, got := make([]T, size), make([]T, size)

	// compare runs each back end on x. measure, if not nil, sees each one's results.
	compare := func(x []T, measure func(*Result, []T)) {
		for i, b := range backends {
			r, out := &results[i], got[:len(x)]
			if r.Error != "" {
				continue
			}
			if i == 0 {
				out = want[:len(x)]
			}
			// A back end that writes nothing must not inherit the last one's results.
			clear(out)
			if err := b.run(out, x); err != nil {
				r.Error = err.Error()
				continue
			}
			countMismatches(r, f.Parts(), x, want, out)
			if measure != nil {
				measure(r, out)
			}
		}
	}

	args := reference.Args(points, f.Parts())
	compare(args, func(r *Result, out []T) {
		s, _ := reference.Measure(f, points, out)
		r.Points, r.BeyondBound = s.Points, s.Broken
		r.MaxULP, r.MaxComponentULP = min(s.Max.Norm, math.MaxFloat64), min(s.Max.Part, math.MaxFloat64)
		r.WorstArg = string(numtext.Append(nil, args[s.Worst*f.Parts():][:f.Parts()]))
	})

	x := make([]T, size)
	for done, batch := 0, uint64(0); done < o.Samples; batch++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n := min(o.Samples-done, batchFloats/f.Parts())
		inShares(n*f.Parts(), func(from, to int) {
			sample.Mixed(x[from:to], f, rand.New(rand.NewPCG(o.Seed, batch*batchFloats+uint64(from))))
		})
		compare(x[:n*f.Parts()], nil)
		done += n
	}
	for i := range results {
		r := &results[i]
		r.Pass = r.Error == "" && r.BeyondBound == 0 && r.Mismatches == 0
	}
	return results, nil
}

func countMismatches[T kernel.Float](r *Result, parts int, x, want, got []T) {
	var mu sync.Mutex
	first := len(x)
	inShares(len(x), func(from, to int) {
		for i := from; i < to; i += parts {
			if !sample.Same(want[i], got[i]) || !sample.Same(want[i+parts-1], got[i+parts-1]) {
				mu.Lock()
				r.Mismatches, first = r.Mismatches+1, min(first, i)
				mu.Unlock()
			}
		}
	})
	r.Compared += int64(len(x) / parts)
	if first < len(x) && r.FirstMismatch == "" {
		r.FirstMismatch = string(numtext.Append(nil, x[first:][:parts]))
	}
}
