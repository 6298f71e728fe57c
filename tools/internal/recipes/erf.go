package recipes

import (
	"math"

	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
	"github.com/isomath/isomath/tools/internal/points"
)

var erfcxNear = fit.Piecewise{
	Name: "erfcxNear", Doc: "erfcx x", F: exact.Erfcx, Grid: decayGrid(29.75),
	Degree32: 6, Degree64: 14, Narrow: 3, Staged: true,
}

var erfTables = fit.Package{
	Dir: "specfn/erf",
	Tables: []fit.Recipe{
		erfcxNear,
		fit.Series{
			Name: "erfcxSeries", Doc: "x²·(x·erfcx x - 1/√π) with v = 1/x²", To: 1 / (29.75 * 29.75), Weight: identity, Spare: 6,
			F: ofInverseSquare(func(x arb.Ball) arb.Ball {
				return exact.Erfcx(x).Mul(x).Sub(exact.RsqrtPi(x.Context)).Mul(x.Square())
			}),
		},
	},
}

var erfcxReference = points.Recipe{
	Exact: exact.Erfcx, Special: limits(inf, 1, 1, 0),
	Choose: func(s *points.Set) {
		s.Edges(erfcxNear, 1, -1)
		s.Around(reference.Breakpoints, -9.5, -27)
		s.Range(-27, 0, 8)
		s.Overflow(exact.Erfcx, -27, -9)
		s.Underflow(exact.Erfcx, math.Ldexp(1, s.MaxExp()-4), math.Ldexp(1, s.MaxExp()-1))
		s.Reals(reference.Hard, 26.6, 9.3)
	},
}
