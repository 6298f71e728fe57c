package flat

import (
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

func env(name string, x int) int {
	if v, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return v
	}
	return x
}

// The model of a processor. Integers make it give the same cuts on every machine.
var (
	// hiddenLatency is the longest chain, in cycles, that leaves the units busy.
	hiddenLatency = env("LAT", 14)
	// The costs of a stage's loop and of a cell's store and load, in halves of an operation.
	loopCost, keepCost, keptCost = env("LOOP", 10), env("KEEP", 6), env("KEPT", 2)
	// always is the share of the vectors that run a step outside any Skip. The arms that typical arguments miss count for seldom.
	always, seldom = 256, env("SELDOM", 8)
)

// timing returns the latency of v in cycles, and its cost in halves of an operation.
func (s *stager) timing(v *Value) (latency, cost int) {
	switch v.Op {
	case ir.Neg, ir.Not, ir.HighWord, ir.LowWord, Aside, Loop, Call:
		return 0, 0
	case ir.Mul:
		return 3, 2
	case ir.FMA:
		return 4, 2
	case ir.Div:
		return 13, 2
	case ir.Sqrt:
		return 18, 2
	case Row:
		if s.loaded(v) {
			return 16, 4
		}
		return 0, 0
	case Word:
		return 8, 4
	}
	return 2, 2
}

// shares returns how many vectors in [always] run each Skip.
func (f *Func) shares(typical [][]float64, lanes int) map[*Value]int {
	shares, vectors := map[*Value]int{}, len(typical)/lanes
	for rows := range slices.Chunk(typical, lanes) {
		entered := map[*Value]bool{}
		for _, row := range rows {
			Lane{Enter: func(guard *Value, needed bool) bool {
				entered[guard] = entered[guard] || needed
				return needed
			}}.Run(f, row)
		}
		for guard, yes := range entered {
			if yes {
				shares[guard] += always / vectors
			}
		}
	}
	return shares
}

// cheapestCuts returns the steps at which stages start, and then their number. One starts at first.
func cheapestCuts(steps []step, first int, s *stager, shares map[*Value]int) []int {
	m := model{stager: s, steps: steps, shares: shares, definedAt: map[*Value]int{}, lastUse: map[*Value]int{}}
	for i, step := range steps {
		for _, v := range step.defines {
			m.definedAt[v] = i
		}
	}
	for i, step := range steps {
		for _, v := range step.uses {
			m.lastUse[m.source(v)] = i
		}
	}
	best, previous := slices.Repeat([]int{math.MaxInt}, len(steps)+1), make([]int, len(steps)+1)
	best[first] = 0
	for from := first; from < len(steps); from++ {
		for length, cost := range m.costsFrom(from) {
			if to := from + length + 1; best[from]+cost < best[to] {
				best[to], previous[to] = best[from]+cost, from
			}
		}
	}
	cuts := []int{len(steps)}
	for cuts[0] > 0 {
		cuts = slices.Insert(cuts, 0, previous[cuts[0]])
	}
	return cuts
}

type model struct {
	*stager
	steps              []step
	shares             map[*Value]int
	definedAt, lastUse map[*Value]int
}

// source returns the value that must be kept for a later stage to have v, or nil.
func (m *model) source(v *Value) *Value {
	for v != nil && m.isRedone(v) {
		if v.Args == nil {
			return nil
		}
		v = v.Args[0]
	}
	return v
}

func (m *model) share(i int) int {
	if guards := m.steps[i].guards; len(guards) > 0 {
		return max(m.shares[guards[len(guards)-1]], seldom)
	}
	return always
}

// costsFrom returns the cost of each stage that starts at a step, shortest first.
func (m *model) costsFrom(from int) (costs []int) {
	work, waiting, dividing := loopCost*always, 0, 0
	ready, counted := map[*Value]int{}, map[*Value]bool{}
	for i := from; i < len(m.steps); i++ {
		step, share, start := m.steps[i], m.share(i), 0
		for _, use := range step.uses {
			start = max(start, ready[use])
			switch v := m.source(use); {
			case v == nil || counted[v]:
			case m.definedAt[v] < from:
				work, counted[v] = work+keptCost*share, true
			case m.lastUse[v] == i && m.definedAt[v] < i:
				work, counted[v] = work-keepCost*m.share(m.definedAt[v]), true
			}
		}
		for _, guard := range step.guards {
			if !counted[guard] {
				work, counted[guard] = work+loopCost*always, true
			}
		}
		if step.list != nil {
			latency, cost := m.timing(step.list[0])
			start, work, waiting = start+latency*min(4*share, always), work+cost*share, waiting+cost*share*start/always
			if op := step.list[0].Op; op == ir.Div || op == ir.Sqrt {
				dividing += m.dividerCost * latency * share
			}
		}
		for _, v := range step.defines {
			if ready[v] = start; m.lastUse[v] > i {
				work += keepCost * share
			}
		}
		costs = append(costs, max(max(work, dividing)*hiddenLatency, waiting))
	}
	return costs
}
