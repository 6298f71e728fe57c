package recipes

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isomath/isomath/tools/internal/arb"
	"github.com/isomath/isomath/tools/internal/exact"

	"github.com/isomath/isomath/specfn/pdf"
)

var (
	rowCount = flag.Int("points", 300, "in proportion to this, random rows for each shape of package pdf")
	seed     = flag.Uint64("seed", 1, "the seed of those rows")
)

func hornerBall(c *arb.Context, a row) arb.Ball {
	sum := c.Num(0)
	for _, coef := range slices.Backward(a[1:]) {
		sum = sum.Times(a[0]).Plus(coef)
	}
	return sum
}

func powerBall(c *arb.Context, a row) arb.Ball {
	sum := c.Num(0)
	for term := range slices.Chunk(a[1:], 2) {
		sum = sum.Add(c.Num(a[0]).Log().Times(term[1]).Exp().Times(term[0]))
	}
	return sum
}

func fractionBall(c *arb.Context, a row) arb.Ball {
	return c.Num(a[0]).Plus(-a[1]).Div(c.Num(a[2]).Plus(-a[1]))
}

// TestListsAgainstArb holds the shapes that are not in the catalogue to the density bound, beside their zeros too.
func TestListsAgainstArb(t *testing.T) {
	for name, s := range map[string]struct {
		ours  func(a row) float64
		exact exact.Density
		// first is where the coefficients start.
		first int
	}{
		"polynomial": {func(a row) float64 { return pdf.Polynomial(a[0], a[1:]...) }, hornerBall, 1},
		"exppoly":    {func(a row) float64 { return pdf.ExpPoly(a[0], a[1:]...) }, func(c *arb.Context, a row) arb.Ball { return hornerBall(c, a).Exp() }, 1},
		"chebychev": {func(a row) float64 { return pdf.Chebychev(a[0], a[1], a[2], a[3:]...) }, func(c *arb.Context, a row) arb.Ball {
			x := fractionBall(c, a).Times(2).Plus(-1)
			sum, before, term := c.Num(1), c.Num(1), x
			for _, coef := range a[3:] {
				sum, before, term = sum.Add(term.Times(coef)), term, term.Mul(x).Times(2).Sub(before)
			}
			return sum
		}, 3},
		"bernstein": {func(a row) float64 { return pdf.Bernstein(a[0], a[1], a[2], a[3:]...) }, func(c *arb.Context, a row) arb.Ball {
			var level []arb.Ball
			for _, coef := range a[3:] {
				level = append(level, c.Num(coef))
			}
			// De Casteljau's scheme.
			for u := fractionBall(c, a); len(level) > 1; level = level[:len(level)-1] {
				for i, next := range level[1:] {
					level[i] = level[i].Add(next.Sub(level[i]).Mul(u))
				}
			}
			return level[0]
		}, 3},
		"power": {func(a row) float64 { return pdf.Power(a[0], a[1:]...) }, powerBall, 1},
	} {
		random, worst := rand.New(rand.NewPCG(*seed, 2)), 0.0
		for n := range *rowCount {
			a := make(row, s.first+2+2*random.IntN(8))
			for i := range a {
				a[i] = math.Ldexp(2*random.Float64()-1, random.IntN(1+n%5))
			}
			if a[0] = 1.3 * random.Float64(); s.first == 3 {
				a[1], a[2] = -0.1*random.Float64(), 1+random.Float64()
			}
			if n%2 == 0 {
				// Move the first coefficient to where the terms cancel.
				with := func(coef float64) float64 { a[s.first] = coef; return s.ours(a) }
				if at0, at1 := with(0), with(1); name != "exppoly" && at0 != at1 {
					a[s.first] = at0 / (at0 - at1)
				}
			}
			want := arb.Solve(80, func(c *arb.Context) []arb.Ball { return []arb.Ball{s.exact(c, a).Re()} })[0].Re
			if rounded, _ := want.Float64(); math.IsInf(rounded, 0) || math.Abs(rounded) < 0x1p-1000 {
				if got := s.ours(a); got != rounded && !(math.Abs(got-rounded) < 0x1p-1035) {
					t.Errorf("%s%v is %v, want %v", name, a, got, rounded)
				}
				continue
			}
			miss := new(big.Float).Sub(want, big.NewFloat(s.ours(a)))
			share, _ := miss.Quo(miss.Abs(miss), shape{}.scale(s.exact, a)).Float64()
			if share *= 0x1p49; share >= 1 {
				t.Errorf("%s%v is %v, want %v: %.2f of the bound", name, a, s.ours(a), want, share)
			}
			worst = max(worst, share)
		}
		t.Logf("%s uses up to %.2f of the bound", name, worst)
	}
}
