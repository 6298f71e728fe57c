package fit

import (
	"math/big"

	"github.com/isomath/isomath/tools/internal/arb"
)

// Root returns the zero of f in [lo, hi] to 100 bits, or nil if f has the same sign at both ends.
func Root(f Func, lo, hi *big.Float) *big.Float {
	const bits = 120
	a, b := lo, hi
	fa, fb := arb.Eval(bits, f, a), arb.Eval(bits, f, b)
	if fa.Sign() == fb.Sign() {
		return nil
	}
	// Regula falsi, halving the value at an end that stays put (the Illinois rule).
	for fb.Sign() != 0 && magnitude(sub(b, a)) > 0x1p-100*magnitude(b) {
		c := roundTo(sub(b, quo(mul(fb, sub(b, a)), sub(fb, fa))), bits)
		if c.Cmp(b) == 0 {
			break
		}
		fc := arb.Eval(bits, f, c)
		if fc.Sign() == fb.Sign() {
			fa = quo(fa, num(2))
		} else {
			a, fa = b, fb
		}
		b, fb = c, fc
	}
	return b
}
