package main

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"github.com/isomath/isomath/specfn/pdf"
)

// A minimum is the result of a fit.
type minimum struct {
	params, errors []float64
	nll            float64
	evaluations    int
}

// minimise runs BFGS from start. sizes/√events are rough guesses of the errors, and serve as the units of the search.
func minimise(eval func([]float64) (pdf.Result, error), start, sizes []float64, events float64) (m minimum, err error) {
	unit := func(i int) float64 { return sizes[i] / math.Sqrt(events) }
	paramsAt := func(u []float64) []float64 {
		params := make([]float64, len(u))
		for i := range u {
			params[i] = math.FMA(u[i], unit(i), start[i])
		}
		return params
	}
	worst := math.Inf(-1)
	var failure error
	f := func(u []float64) float64 {
		r, err := eval(paramsAt(u))
		if m.evaluations++; err != nil && failure == nil {
			failure = err
		}
		if r.Badness > 0 {
			// A wall that slopes back to where the density is valid.
			return max(worst, 0) + r.Badness
		}
		worst = max(worst, r.Value)
		return r.Value
	}

	differences := &fd.Settings{Formula: fd.Central, Step: 0.01}
	problem := optimize.Problem{Func: f, Grad: func(grad, u []float64) { fd.Gradient(grad, f, u, differences) }}
	// A smaller step would change the likelihood by less than its last bit, which grows with the events.
	settings := &optimize.Settings{GradientThreshold: max(1e-3, 3e-6*math.Sqrt(events))}
	best, err := optimize.Minimize(problem, make([]float64, len(start)), settings, &optimize.BFGS{})
	if failure != nil {
		return m, failure
	} else if err != nil {
		return m, fmt.Errorf("the fit failed: %w", err)
	}

	// The covariance is the inverse of the Hessian.
	var hessian, covariance mat.SymDense
	var factors mat.Cholesky
	if fd.Hessian(&hessian, f, best.X, differences); !factors.Factorize(&hessian) {
		return m, errors.Join(errors.New("the fit did not end at a minimum"), failure)
	}
	if err := errors.Join(failure, factors.InverseTo(&covariance)); err != nil {
		return m, err
	}
	m.params, m.nll = paramsAt(best.X), best.F
	for i := range start {
		m.errors = append(m.errors, math.Sqrt(covariance.At(i, i))*unit(i))
	}
	// The likelihood does not depend on the sign of a width.
	m.params[sigma] = math.Abs(m.params[sigma])
	return m, nil
}
