package exact

import (
	"math"
	"testing"

	"github.com/isomath/isomath/tools/internal/arb"
)

// The expansions are least accurate at the lowest order at which references use them.
func TestExpansionsAgreeWithArb(t *testing.T) {
	for _, order := range []float64{ExpandFrom, ExpandFrom + 0.3, 1000.5} {
		for _, z := range []float64{1e-9, 0.1, 0.66, 0.9, 0.9999, 1, 1 + 1e-12, 1.02, 1.5, 4, 1e4, 1e100} {
			misses := arb.Solve(4, func(c *arb.Context) []arb.Ball {
				nu, x := c.Num(order), c.Num(order*z)
				cylinder, modified := Olver(nu, x), Uniform(nu, x)
				j, y := x.JOf(nu), x.YOf(nu)
				unitJ, unitY := j, y
				if z > 1 {
					unitJ = j.Add(y.TimesI()).Abs()
					unitY = unitJ
				}
				// The offset lets Arb stop once a miss is far below the bound.
				miss := func(got, want, unit arb.Ball) arb.Ball { return got.Sub(want).Div(unit).Abs().Plus(0x1p-110) }
				i, k := x.IScaledOf(nu), x.KScaledOf(nu)
				return []arb.Ball{miss(cylinder.J, j, unitJ), miss(cylinder.Y, y, unitY), miss(modified.I, i, i), miss(modified.K, k, k)}
			})
			for i, miss := range misses {
				if m, _ := miss.Re.Float64(); m > 0x1p-100 {
					t.Errorf("%c(%v, %v) is off by 2^%.1f", "JYIK"[i], order, order*z, math.Log2(m))
				}
			}
		}
	}
}
