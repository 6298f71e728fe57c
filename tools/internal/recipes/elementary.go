package recipes

import (
	"math"
	"math/big"

	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"
	"github.com/isomath/isomath/tools/internal/fit"
)

const (
	// logFrom puts 1 in the middle of a row of logReciprocals.
	logFrom = 0.703125
	// maxRest bounds the Rest of an elementary.Angle.
	maxRest = 0.118
)

func ln2(c *arb.Context) arb.Ball { return c.Num(2).Log() }

var elementaryTables = fit.Package{
	Dir:       "internal/elementary",
	Constants: []fit.Constant{fit.Exactly("logFrom", "where the rows of logReciprocals start", logFrom)},
	Tables: []fit.Recipe{
		fit.Split("ln2Over16", "ln 2/16", 2, func(c *arb.Context) arb.Ball { return ln2(c).Over(16) }),
		fit.Values{Name: "expPowers", Doc: "2^(i/16) in two words", Staged: true, Rows: func(p fit.Precision) [][]float64 {
			return fit.Tabulate(16, func(i int) []float64 {
				return p.Split(fit.Value(func(c *arb.Context) arb.Ball { return ln2(c).Times(float64(i) / 16).Exp() }), 2)
			})
		}},
		fit.Series{
			Name: "expSeries", Doc: "(exp v - 1 - v)/v²", From: -0.0219, To: 0.0219, Weight: square, Spare: 4,
			F: func(v arb.Ball) arb.Ball { return v.Exp().Plus(-1).Sub(v).Div(v.Square()) },
		},

		fit.Values{Name: "ln2Coarse", Doc: "ln 2 in two words, the first on the grid of logReciprocals", Rows: func(p fit.Precision) [][]float64 {
			return [][]float64{splitCoarse(p, fit.Value(ln2))}
		}},
		fit.Values{Name: "logReciprocals", Doc: "rows {c, -log c in two words}, with c of five bits", Staged: true, Rows: logRows(splitCoarse)},
		fit.Split("ln2Fine", "ln 2", 3, ln2),
		fit.Values{Name: "logFine", Doc: "the rows of logReciprocals with -log c in three words",
			Rows: logRows(func(p fit.Precision, x *big.Float) []float64 { return p.Split(x, 3) })},
		fit.Series{
			Name: "logFineSeries", Doc: "(log(1 + v) - v + v²/2)/v³ in pairs of words", From: -0.047, To: 0.047, Spare: 5, Pairs: true,
			F:      func(v arb.Ball) arb.Ball { return v.Log1p().Sub(v).Div(v.Square()).Plus(0.5).Div(v) },
			Weight: func(v arb.Ball) arb.Ball { return v.Square().Mul(v) },
		},
		fit.Series{
			Name: "logSeries", Doc: "(log(1 + v) - v)/v²", From: -0.047, To: 0.047, Weight: identity, Spare: 4,
			F: func(v arb.Ball) arb.Ball { return v.Plus(1).Log().Sub(v).Div(v.Square()) },
		},

		fit.Split("piOver16", "π/16", 3, func(c *arb.Context) arb.Ball { return c.Pi().Over(16) }),
		fit.Split("RsqrtPi", "1/√π", 2, exact.RsqrtPi),
		fit.Split("OneOverPi", "1/π", 2, func(c *arb.Context) arb.Ball { return c.Pi().Inv() }),
		fit.Split("Sqrt2", "√2", 2, func(c *arb.Context) arb.Ball { return c.Num(2).Sqrt() }),
		fit.Split("twoPi", "2π", 2, func(c *arb.Context) arb.Ball { return c.Pi().Times(2) }),
		fit.Values{Name: "turnFractions", Doc: "the fraction of 2ᵉ/2π in four words, for e = 16i (8i for float32)", Staged: true, Rows: turnRows},
		fit.Values{Name: "sinCosSteps", Doc: "sin and cos of iπ/16, in two words each", Staged: true, Rows: func(p fit.Precision) [][]float64 {
			return fit.Tabulate(32, func(i int) []float64 {
				sin := fit.Value(func(c *arb.Context) arb.Ball { return c.Num(float64(i) / 16).SinPi() })
				cos := fit.Value(func(c *arb.Context) arb.Ball { return c.Num(float64(i) / 16).CosPi() })
				return append(p.Split(sin, 2), p.Split(cos, 2)...)
			})
		}},
		fit.Series{
			Name: "sinSeries", Doc: "(sin r - r)/r³ with v = r²", To: maxRest * maxRest, Weight: identity, Spare: 5,
			F: ofSquare(func(r arb.Ball) arb.Ball { return r.Sin().Div(r).Plus(-1).Div(r.Square()) }),
		},
		fit.Series{
			Name: "cosSeries", Doc: "(cos r - 1)/r² with v = r²", To: maxRest * maxRest, Weight: identity, Spare: 5,
			F: ofSquare(func(r arb.Ball) arb.Ball { return r.Cos().Plus(-1).Div(r.Square()) }),
		},
	},
}

// splitCoarse splits x so that the first word plus any exponent times ln 2's first word is exact.
func splitCoarse(p fit.Precision, x *big.Float) []float64 {
	grid := fit.Pick(p, 0x1p-16, 0x1p-42)
	hi := math.Round(fit.Double.Round(x)/grid) * grid
	return []float64{hi, p.Round(new(big.Float).Sub(x, big.NewFloat(hi)))}
}

// logEdge returns where row i of logReciprocals starts.
func logEdge(i int) float64 { return math.Float64frombits(math.Float64bits(logFrom) + uint64(i)<<48) }

// logRows picks for each sixteenth of the binade from logFrom the c that keeps |m·c - 1| smallest.
func logRows(split func(fit.Precision, *big.Float) []float64) func(fit.Precision) [][]float64 {
	return func(p fit.Precision) [][]float64 {
		return fit.Tabulate(16, func(i int) []float64 {
			grid := 1.0 / 32
			if logEdge(i) < 1 {
				grid = 1.0 / 16
			}
			c := math.Round(2/(logEdge(i)+logEdge(i+1))/grid) * grid
			return append([]float64{c}, split(p, fit.Value(func(ctx *arb.Context) arb.Ball { return ctx.Num(c).Log().Neg() }))...)
		})
	}
}

// turnRows reaches twice the largest exponent, for the angle 2xy.
func turnRows(p fit.Precision) [][]float64 {
	stride, last := fit.Pick(p, 8, 16), fit.Pick(p, 256, 2048)-int(p)+1
	return fit.Tabulate(last/stride+1, func(i int) []float64 {
		return p.Split(fit.Value(func(c *arb.Context) arb.Ball {
			turns := c.Pi().Inv().Ldexp(i*stride - 1)
			return turns.Sub(turns.Floor())
		}), 4)
	})
}
