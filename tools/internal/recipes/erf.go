package recipes

import (
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
)

var (
	erfNear = fit.Piecewise{
		Name: "erfNear", Doc: "erf x", F: arb.Ball.Erf, Grid: kernel.Grid{To: 6, Bias: 8 + 1.0/64, Bits32: 7, Bits64: 8}, To32: 4,
		Zeros: true, Degree32: 5, Degree64: 7, Narrow: 2, Staged: true,
	}
	erfcxNear    = decaying("erfcxNear", "erfcx x", exact.Erfcx, decayGrid(29.75))
	normalScaled = decaying("normalScaled", "exp(x²/2)·Φ(-x)", exact.ScaledNormal, decayGrid(39.75))
	dawsonNear   = oscillating("dawsonNear", "Dawson's integral", exact.Dawson, kernel.Grid{To: 30, Bias: 2, Bits32: 5, Bits64: 5})

	erfcinvNear = fit.Piecewise{
		Name: "erfcinvNear", Doc: "erfcinv t", F: arb.Ball.Erfcinv, Grid: kernel.Grid{From: 0x1p-11, To: 1, Bits32: 3, Bits64: 4},
		Zeros: true, Degree32: 5, Degree64: 8, Narrow: 3, Staged: true,
	}
	erfcinvTail = decaying("erfcinvTail", "erfcinv(exp(-L))", func(l arb.Ball) arb.Ball { return l.Neg().Exp().Erfcinv() },
		kernel.Grid{From: 7, To: 768, Bits32: 2, Bits64: 2})
)

var erfTables = fit.Package{
	Dir: "specfn/erf",
	Tables: []fit.Recipe{
		erfNear, erfcxNear, normalScaled, dawsonNear, erfcinvNear, erfcinvTail,
		fit.Split("halfSqrtPi", "√π/2", 2, func(c *arb.Context) arb.Ball { return c.Pi().Sqrt().Over(2) }),
		farSeries("erfcxSeries", "x²·(x·erfcx x - 1/√π)", erfcxNear, exact.RsqrtPi),
		farSeries("dawsonSeries", "x²·(x·Dawson(x) - ½)", dawsonNear, func(c *arb.Context) arb.Ball { return c.Num(0.5) }),
		fit.Series{
			Name: "lognormSeries", Doc: "log Φ(-x) + x²/2 + log x with v = 1/x²", To: 1 / (16.25 * 16.25), Weight: identity, Spare: 6,
			F: ofInverseSquare(func(x arb.Ball) arb.Ball { return exact.ScaledNormal(x).Mul(x).Log() }),
		},
	},
}

// farSeries continues a table whose function falls like limit/x.
func farSeries(name, doc string, near fit.Piecewise, limit func(*arb.Context) arb.Ball) fit.Series {
	return fit.Series{
		Name: name, Doc: doc + " with v = 1/x²", To: 1 / (near.Grid.To * near.Grid.To), Weight: identity, Spare: 6,
		F: ofInverseSquare(func(x arb.Ball) arb.Ball { return near.F(x).Mul(x).Sub(limit(x.Context)).Mul(x.Square()) }),
	}
}
