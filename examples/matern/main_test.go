package main

import (
	"math"
	"strings"
	"testing"
)

// At ν = 3/2 the covariance is elementary.
func TestThreeHalves(t *testing.T) {
	points := []float64{0, 1e-300, 0.01, 1, 7}
	for i, got := range (matern{nu: 1.5, length: 2}).between(0, points) {
		z := math.Sqrt(3) * points[i] / 2
		if want := (1 + z) * math.Exp(-z); !(math.Abs(got-want) < 1e-14*want) {
			t.Errorf("the covariance at %v is %v, want %v", points[i], got, want)
		}
	}
}

func TestInterpolatesTheSine(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil || !strings.Contains(out.String(), "interpolated -0.75680") {
		t.Errorf("error %v, output %q; sin(4) is -0.756802", err, out.String())
	}
}
