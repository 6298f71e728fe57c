package conformance

import (
	"context"
	"math"
	"sync"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/numtext"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
)

// A Sweep is the error of a one-argument function's slice form over every float32.
//
// Arb would take days for that, so the reference is the float64 function, which
// has its own tables and is checked against Arb to 2⁻²⁹ of a float32 ULP.
type Sweep struct {
	Function    string  `json:"function"`
	Pass        bool    `json:"pass"`
	Inputs      int64   `json:"inputs"`
	BeyondBound int64   `json:"beyondBound"`
	MaxULP      float64 `json:"maxULP"`
	WorstArg    string  `json:"worstArg"`
}

// sweep measures single against double on the floats whose bits are from first up to, but not including, last.
// Both are multiples of shareRows.
func sweep(ctx context.Context, f catalogue.Function, single registry.Batch[float32], double registry.Batch[float64], first, last int64) (Sweep, error) {
	const step = 1 << 26
	type scratch struct {
		narrow [shareRows]float32
		wide   [shareRows]float64
	}
	pool := sync.Pool{New: func() any { return new(scratch) }}
	var mu sync.Mutex
	s, worstBits := Sweep{Function: f.Name, Inputs: last - first}, uint32(first)
	for start := first; start < last; start += step {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		inShares(int(min(step, last-start)), func(from, _ int) {
			b, base := pool.Get().(*scratch), uint32(start)+uint32(from)
			defer pool.Put(b)
			for i := range b.narrow {
				x := math.Float32frombits(base + uint32(i))
				b.narrow[i], b.wide[i] = x, float64(x)
			}
			single(b.narrow[:], b.narrow[:])
			double(b.wide[:], b.wide[:])
			worst, at, beyond := 0.0, 0, int64(0)
			for i, got := range &b.narrow {
				e := reference.SingleError(got, b.wide[i])
				if e > worst {
					worst, at = e, i
				}
				if e >= f.Bound.Norm-0x1p-28 {
					beyond++
				}
			}
			mu.Lock()
			defer mu.Unlock()
			s.BeyondBound += beyond
			if bits := base + uint32(at); worst > s.MaxULP || worst == s.MaxULP && bits < worstBits {
				s.MaxULP, worstBits = worst, bits
			}
		})
	}
	s.Pass, s.MaxULP = s.BeyondBound == 0, min(s.MaxULP, math.MaxFloat64)
	s.WorstArg = string(numtext.Append(nil, []float32{math.Float32frombits(worstBits)}))
	return s, nil
}
