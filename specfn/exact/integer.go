package exact

import (
	"math"

	"github.com/isomath/isomath/specfn"
)

// LRint returns the integer nearest x, ties to even.
//
// Go's own conversion gives a result that depends on the machine when x is out of range.
// This one saturates and gives 0 for NaN, as iso_lrint does in OpenCL C.
func LRint[T specfn.Float](x T) int64 { return saturated(math.RoundToEven(float64(x))) }

// LRound is [LRint] with ties away from zero.
func LRound[T specfn.Float](x T) int64 { return saturated(math.Round(float64(x))) }

func saturated(whole float64) int64 {
	switch {
	case whole >= 1<<63:
		return math.MaxInt64
	case whole <= -1<<63:
		return math.MinInt64
	case math.IsNaN(whole):
		return 0
	}
	return int64(whole)
}
