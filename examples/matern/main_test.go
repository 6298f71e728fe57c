package main

import (
	"math"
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

func TestFactorises(t *testing.T) {
	if err := run(); err != nil {
		t.Fatal(err)
	}
}
