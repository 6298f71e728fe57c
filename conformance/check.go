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

// batchRows bounds the memory that a run takes, whatever the number of samples.
const batchRows = 1 << 20

// check runs one function in one precision on each back end.
func check[T kernel.Float](ctx context.Context, f catalogue.Function, points []reference.Point[T], backends []backend[T], o Options) ([]Result, error) {
	results := make([]Result, len(backends))
	for i, b := range backends {
		results[i] = Result{Function: f.Name, Type: reference.TypeName[T](), Backend: b.name, Bound: f.Bound.String()}
	}
	size := max(min(o.Samples, batchRows), len(points))
	want, got := make([]T, size*f.Parts()), make([]T, size*f.Parts())

	// compare runs each back end on x. measure, if not nil, sees each one's results.
	compare := func(x []T, measure func(*Result, []T)) {
		for i, b := range backends {
			r, out := &results[i], got[:len(x)/f.Args()*f.Parts()]
			if r.Error != "" {
				continue
			}
			if i == 0 {
				out = want[:len(out)]
			}
			// A back end that writes nothing must not inherit the last one's results.
			clear(out)
			if err := b.run(out, x); err != nil {
				r.Error = err.Error()
				continue
			}
			countMismatches(r, f, x, want, out)
			if measure != nil {
				measure(r, out)
			}
		}
	}

	args := reference.Rows(f, points)
	compare(args, func(r *Result, out []T) {
		s, _ := reference.Measure(f, points, out)
		r.Points, r.BeyondBound = s.Points, s.Broken
		r.MaxULP, r.MaxComponentULP = min(s.Max.Norm, math.MaxFloat64), min(s.Max.Part, math.MaxFloat64)
		r.WorstArg = string(numtext.Append(nil, args[s.Worst*f.Args():][:f.Args()]))
	})

	x := make([]T, size*f.Args())
	for done := 0; done < o.Samples; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n := min(o.Samples-done, batchRows)
		inShares(n, func(from, to int) {
			sample.Mixed(x[from*f.Args():to*f.Args()], f, rand.New(rand.NewPCG(o.Seed, uint64(done+from))))
		})
		compare(x[:n*f.Args()], nil)
		done += n
	}
	for i := range results {
		r := &results[i]
		r.Pass = r.Error == "" && r.BeyondBound == 0 && r.Mismatches == 0
	}
	return results, nil
}

func countMismatches[T kernel.Float](r *Result, f catalogue.Function, rows, want, got []T) {
	var mu sync.Mutex
	parts, n := f.Parts(), len(rows)/f.Args()
	first := n
	inShares(n, func(from, to int) {
		for i := from; i < to; i++ {
			if re, im := i*parts, (i+1)*parts-1; !sample.Same(want[re], got[re]) || !sample.Same(want[im], got[im]) {
				mu.Lock()
				r.Mismatches, first = r.Mismatches+1, min(first, i)
				mu.Unlock()
			}
		}
	})
	r.Compared += int64(n)
	if first < n && r.FirstMismatch == "" {
		r.FirstMismatch = string(numtext.Append(nil, rows[first*f.Args():][:f.Args()]))
	}
}
