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

func (w wide) value() float64 {
	if w.exp == 0 {
		return w.frac.Sum()
	}
	return kernel.Ldexp(w.frac.Sum(), int32(min(max(w.exp, -2044), 2044)))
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

// step goes on from the order k. Afterwards exp belongs to at.Last, which has that order.
func (w *walk) step(k int) {
	w.at = w.ladder.step(w.at, float64(k))
	w.exp -= int64(w.ladder.Exp)
	if math.Abs(w.at.Next.Hi) > 0x1p256 {
		w.times(wide{kernel.Pair[float64]{Hi: 0x1p-256}, 256})
	}
}

// ascend fills dst from a walk that has just started, and returns the last value.
func ascend[T specfn.Float](dst []T, w walk) wide {
	dst[0] = T(wide{w.at.Last, w.exp}.value())
	if !kernel.IsFinite(w.at.Next.Hi) {
		fill(dst[1:], T(w.at.Next.Hi))
		return wide{}
	}
	for n := 1; n < len(dst); n++ {
		w.step(n)
		if dst[n] = T(wide{w.at.Last, w.exp}.value()); !kernel.IsFinite(dst[n]) {
			fill(dst[n:], dst[n])
			break
		}
	}
	return wide{w.at.Last, w.exp}
}

// descend fills dst from the order low on, given the value there (Miller's algorithm).
// One walk down from depth orders above the end finds the scale, and a second writes the values.
func descend[T specfn.Float](dst []T, low int, l ladder[float64], depth float64, known wide) {
	w := walk{ladder: l}
	w.at.Next.Hi = 1
	for n := len(dst) + int(depth); n >= len(dst); n-- {
		w.step(n)
	}
	trial := w
	for n := len(dst) - 1; n >= low; n-- {
		trial.step(n)
	}
	w.times(wide{known.frac.Div(trial.at.Last.Tight()), known.exp - trial.exp})
	for n := len(dst) - 1; n >= low; n-- {
		w.step(n)
		dst[n] = T(wide{w.at.Last, w.exp}.value())
	}
}
