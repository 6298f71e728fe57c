package recipes

import (
	"math"
	"math/big"

	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/fit"
	"github.com/isomath/isomath/tools/internal/points"
)

var elemReferences = map[string]points.Recipe{
	"exp": {Exact: arb.Ball.Exp, Special: limits(0, 1, 1, inf), Choose: func(s *points.Set) {
		s.Overflow(arb.Ball.Exp, 80, 720)
		s.Vanish(arb.Ball.Exp, -750, -80)
		for range s.N / 8 {
			s.Around(reference.Breakpoints, (math.Floor(s.Uniform(-1000, 1000))+0.5)*math.Ln2/16)
		}
	}},
	"log": {Exact: arb.Ball.Log, Special: append(limits(nan, -inf, -inf, inf), at(1, 0)), Choose: func(s *points.Set) {
		s.Range(0.5, 2, 4)
		for i := range 17 {
			s.Around(reference.Breakpoints, logEdge(i))
		}
		s.Zeros(arb.Ball.Log, 1, func(int) (lo, hi *big.Float) { return big.NewFloat(0.7), big.NewFloat(1.4) })
	}},
	"sin": periodicReference(arb.Ball.Sin, 1, limits(nan, negZero, 0, nan)),
	"cos": periodicReference(arb.Ball.Cos, 0.5, limits(nan, 1, 1, nan)),
}

func periodicReference(f fit.Func, first float64, special []points.Case) points.Recipe {
	return points.Recipe{Exact: f, Special: special, Choose: func(s *points.Set) { chooseWave(s, f, first, 200) }}
}
