package recipes

import (
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
)

// Landau's density vanishes below landauFrom. Its three tables meet at the other two.
const landauFrom, landauKnee, landauFar = -7.75, -0.75, 59.25

func halfLogTwoPi(c *arb.Context) arb.Ball { return c.Pi().Times(2).Log().Over(2) }

var (
	landauRise = fit.Piecewise{
		Name: "landauRise", Doc: "Landau's φ(v)·eᵘ/√u with u = exp(-1 - v), as a function of v - landauFrom",
		Grid: kernel.Grid{To: landauKnee - landauFrom, Bias: 8, Bits64: 3}, Degree64: 11, Narrow: 2, Staged: true,
		F: func(x arb.Ball) arb.Ball {
			u := x.Plus(landauFrom + 1).Neg().Exp()
			return x.Plus(landauFrom).Landau().Mul(u.Exp()).Div(u.Sqrt())
		},
	}
	landauBody = fit.Piecewise{
		Name: "landauBody", Doc: "Landau's φ(v), as a function of v - landauKnee",
		Grid: kernel.Grid{To: landauFar - landauKnee, Bias: 4, Bits64: 2}, Degree64: 16, Narrow: 2, Staged: true,
		F: func(x arb.Ball) arb.Ball { return x.Plus(landauKnee).Landau() },
	}
	landauTail = fit.Piecewise{
		Name: "landauTail", Doc: "Landau's φ(v)·v², as a function of log v",
		Grid: kernel.Grid{From: 4, To: 40, Bits64: 2}, Degree64: 15, Narrow: 2, Staged: true,
		F: func(log arb.Ball) arb.Ball { return log.Exp().Landau().Mul(log.Times(2).Exp()) },
	}
	stirlingRest = fit.Piecewise{
		Name: "stirlingRest", Doc: "log Γ(b) - (b - ½)·log b + b, as a function of 1/b",
		Grid: kernel.Grid{To: 1, Bias: 0.25, Bits64: 2}, Degree64: 9, Narrow: 2, Staged: true,
		F: func(v arb.Ball) arb.Ball { return v.Inv().Lgamma().Add(v.Inv().Plus(-0.5).Mul(v.Log())).Add(v.Inv()) },
	}
)

func init() {
	constant := func(name, doc string, value func(*arb.Context) arb.Ball) fit.Constant {
		return fit.Constant{Name: name, Doc: doc, Value: value}
	}
	Tables = append(Tables, fit.Package{
		Dir: "specfn/pdf",
		Constants: []fit.Constant{
			constant("ln2", "log 2", ln2),
			constant("sqrt2Ln2", "√(2·log 2)", exact.Sqrt2Ln2),
			constant("sqrtPi", "√π", func(c *arb.Context) arb.Ball { return c.Pi().Sqrt() }),
			constant("sqrtHalf", "√½", func(c *arb.Context) arb.Ball { return c.Num(0.5).Sqrt() }),
			constant("sqrtHalfPi", "√(π/2)", func(c *arb.Context) arb.Ball { return c.Pi().Over(2).Sqrt() }),
			constant("halfLog2Pi", "½·log 2π", halfLogTwoPi),
			fit.Exactly("bukinSymmetric", "e⁻⁶, rounded", exact.BukinSymmetric),
			fit.Exactly("landauFrom", "where Landau's density has underflowed", landauFrom),
			fit.Exactly("landauKnee", "where landauBody starts", landauKnee),
			fit.Exactly("landauFar", "where landauBody ends", landauFar),
		},
		Tables: []fit.Recipe{
			fit.Split("twoLn2", "2·log 2", 2, func(c *arb.Context) arb.Ball { return c.Num(4).Log() }),
			fit.Split("rsqrt2Ln2", "1/√(2·log 2)", 2, func(c *arb.Context) arb.Ball { return exact.Sqrt2Ln2(c).Inv() }),
			landauRise, landauBody, landauTail, stirlingRest,
		},
	})
}
