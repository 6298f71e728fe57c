package bessel

import (
	"math"

	"github.com/isomath/isomath/internal/elementary"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/specfn"
)

// JnAll sets dst[n] to Jₙ(x) for each n, in time proportional to len(dst).
//
// The bound on the error and the special cases are those of [Jn]. The last bits may differ from its.
func JnAll[T specfn.Float](dst []T, x T) {
	a := math.Abs(float64(x))
	if !computed(dst, x, a, Jn[T]) {
		return
	}
	// Up to the order x the recurrence is stable upwards. It leaves J near its peak, which gives the rest their scale.
	peak := len(dst) - 1
	if a < float64(peak) {
		peak = int(a)
	}
	known := ascend(dst[:peak+1], startWalk(a, -1, J0(a), J1(a)))
	if peak < len(dst)-1 {
		descend(dst, peak, ladderAt(a, -1), waveDepth(a), known)
	}
	alternate(dst, x)
}

// YnAll sets dst[n] to Yₙ(x) for each n, in time proportional to len(dst).
//
// The bound on the error and the special cases are those of [Yn]. The last bits may differ from its.
func YnAll[T specfn.Float](dst []T, x T) {
	if a := float64(x); computed(dst, x, a, Yn[T]) {
		ascend(dst, startWalk(a, -1, Y0(a), Y1(a)))
	}
}

// InAll sets dst[n] to Iₙ(x) for each n, in time proportional to len(dst).
//
// The bound on the error and the special cases are those of [In]. The last bits may differ from its.
func InAll[T specfn.Float](dst []T, x T) {
	a := math.Abs(float64(x))
	if !computed(dst, x, a, In[T]) {
		return
	}
	if a >= outOfRangeFrom(float64(len(dst))) {
		fill(dst, kernel.Inf[T]())
	} else {
		first := wideExp(a)
		first.frac = first.frac.Times(I0e(a))
		descend(dst, 0, ladderAt(a, 1), modifiedDepth(a), first)
	}
	alternate(dst, x)
}

// KnAll sets dst[n] to Kₙ(x) for each n, in time proportional to len(dst).
//
// The bound on the error and the special cases are those of [Kn]. The last bits may differ from its.
func KnAll[T specfn.Float](dst []T, x T) {
	a := float64(x)
	switch {
	case !computed(dst, x, a, Kn[T]):
	case a >= outOfRangeFrom(float64(len(dst))):
		clear(dst)
	case a < 1:
		ascend(dst, startWalk(a, 1, K0(a), K1(a)))
	default:
		w, decay := startWalk(a, 1, K0e(a), K1e(a)), wideExp(-a)
		w.times(decay)
		ascend(dst, w)
	}
}

// computed reports whether a recurrence has work to do at a, which is x or |x|. If not, it has filled dst from single.
func computed[T specfn.Float](dst []T, x T, a float64, single func(int, T) T) bool {
	if a > 0 && kernel.IsFinite(a) && len(dst) > 0 {
		return true
	}
	for n := range dst {
		if n < 3 {
			dst[n] = single(n, x)
		} else {
			dst[n] = dst[n-2]
		}
	}
	return false
}

func fill[T specfn.Float](dst []T, value T) {
	for n := range dst {
		dst[n] = value
	}
}

// alternate negates the odd orders if x is negative.
func alternate[T specfn.Float](dst []T, x T) {
	for n := 1; x < 0 && n < len(dst); n += 2 {
		dst[n] = -dst[n]
	}
}

// A wide is frac·2^exp, for an exponent as large as a slice is long.
type wide struct {
	frac kernel.Pair[float64]
	exp  int64
}

func wideExp(x float64) wide {
	k := math.Round(x * math.Log2E)
	e := elementary.Exp(settled(kernel.PairOf(kernel.Coeffs[float64](&logOfTwo)).Times(-k).Plus(x)))
	return wide{e.Frac.Tight(), int64(k) + int64(e.Exp)}
}

// timesPow2 returns x·2ⁿ for an x far from the ends of its range.
func timesPow2(x float64, n int64) float64 {
	// The sum of the biased exponents of two normal factors.
	both := uint64(min(max(n, -2044), 2044) + 2046)
	return x * math.Float64frombits(both/2<<52) * math.Float64frombits((both-both/2)<<52)
}

// A walk is a recurrence under way, in float64 whatever the type of the results. Its values are at·2^exp.
type walk struct {
	ladder ladder[float64]
	at     neighbours[float64]
	exp    int64
}

// startWalk returns a walk that has reached the orders 0 and 1.
func startWalk(x, sign, order0, order1 float64) walk {
	w := walk{ladder: ladderAt(x, sign)}
	w.at.Last.Hi, w.at.Next.Hi = order0, kernel.Ldexp(order1, w.ladder.Exp)
	return w
}

// times multiplies the walk's values by factor.
func (w *walk) times(factor wide) {
	w.at = neighbours[float64]{w.at.Last.Mul(factor.frac), w.at.Next.Mul(factor.frac)}
	w.exp += factor.exp
}

// advanceWalk takes a step from each of the orders first, first + by, … up to but not including end,
// and puts the value at each into dst, if that is not nil. Afterwards w.at.Last is at the last of them.
func advanceWalk[T specfn.Float](w *walk, dst []T, first, end, by int) {
	const big = 256
	last, next, step, link := w.at.Last, w.at.Next, w.ladder.Step, w.ladder.Link
	exp, drop := w.exp, int64(w.ladder.Exp)
	for n := first; n != end; n += by {
		// This is recur, which Go does not inline. Calling it would take three times as long.
		k := float64(n)
		factor, older := float64(k*step.Hi), float64(link*last.Hi)
		product := float64(factor * next.Hi)
		sum := product + older
		fromLast := sum - product
		lost := math.FMA(factor, next.Hi, fromLast-sum) + (older - fromLast) + float64(link*last.Lo)
		lost += float64((math.FMA(k, step.Hi, -factor) + float64(k*step.Lo)) * next.Hi)
		last, next, exp = next, kernel.Pair[float64]{Hi: sum, Lo: lost + float64(factor*next.Lo)}, exp-drop

		if sum > 1<<big || sum < -1<<big {
			last, next, exp = exactly(last, 1.0/(1<<big)), exactly(next, 1.0/(1<<big)), exp+big
		}
		if dst != nil {
			dst[n] = T(timesPow2(last.Hi+last.Lo, exp))
		}
	}
	w.at, w.exp = neighbours[float64]{last, next}, exp
}

// ascend fills dst from a walk that has just started, and returns the last value.
func ascend[T specfn.Float](dst []T, w walk) wide {
	dst[0] = T(timesPow2(w.at.Last.Sum(), w.exp))
	if !kernel.IsFinite(w.at.Next.Hi) {
		fill(dst[1:], T(w.at.Next.Hi))
		return wide{}
	}
	// Once Y or K has overflowed it stays so.
	const stretch = 64
	for n := 1; n < len(dst); n += stretch {
		if !kernel.IsFinite(dst[n-1]) {
			fill(dst[n:], dst[n-1])
			break
		}
		advanceWalk(&w, dst, n, n+min(stretch, len(dst)-n), 1)
	}
	return wide{w.at.Last, w.exp}
}

// descend fills dst from the order low on, given the value there (Miller's algorithm).
// One walk down from depth orders above the end finds the scale, and a second writes the values.
func descend[T specfn.Float](dst []T, low int, l ladder[float64], depth float64, known wide) {
	w, top := walk{ladder: l}, len(dst)-1
	w.at.Next.Hi = 1
	advanceWalk[T](&w, nil, top+int(depth)+1, top, -1)
	trial := w
	advanceWalk[T](&trial, nil, top, low-1, -1)
	w.times(wide{known.frac.Div(trial.at.Last.Tight()), known.exp - trial.exp})
	advanceWalk(&w, dst, top, low-1, -1)
}
