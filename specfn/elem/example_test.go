package elem_test

import (
	"fmt"
	"math"

	"github.com/isomath/isomath/specfn/elem"
)

func ExampleSin() {
	fmt.Printf("%.12f\n", elem.Sin(1e22))
	// Output: -0.852200849767
}

func ExampleSinpi() {
	// math.Pi is not π, so only the second is exact.
	fmt.Printf("%.3g %v\n", elem.Sin(3*math.Pi), elem.Sinpi(3.0))
	// Output: 3.67e-16 0
}

func ExampleSincosTo() {
	angles := []float32{0, math.Pi / 6, math.Pi}
	sin, cos := make([]float32, 3), make([]float32, 3)
	elem.SincosTo(sin, cos, angles)
	fmt.Printf("%.4f %.4f\n", sin, cos)
	// Output: [0.0000 0.5000 -0.0000] [1.0000 0.8660 -1.0000]
}

func ExampleExpTo() {
	x := []float64{-1000, 0, 1, 1000}
	elem.ExpTo(x, x)
	fmt.Println(x)
	// Output: [0 1 2.718281828459045 +Inf]
}

func ExampleExpm1() {
	const rate = 1e-12
	fmt.Printf("%.6g %.6g\n", elem.Exp(rate)-1, elem.Expm1(rate))
	// Output: 1.00009e-12 1e-12
}

func ExamplePowTo() {
	z := make([]float64, 4)
	elem.PowTo(z, []float64{2, -3, 81, -1}, []float64{10, 3, 0.25, 0.5})
	fmt.Println(z)
	// Output: [1024 -27 3 NaN]
}

func ExampleAtan2() {
	fmt.Printf("%.0f°\n", elem.Atan2(1.0, -1)*180/math.Pi)
	// Output: 135°
}

func ExampleHypot() {
	// The squares of these are far beyond float32.
	fmt.Printf("%.4g\n", elem.Hypot[float32](3e30, 4e30))
	// Output: 5e+30
}

func ExampleRnorm() {
	v := []float64{1, 2, 2, 4, 12}
	scale := elem.Rnorm(v)
	fmt.Printf("length %v, direction (%.4f, %.4f, …)\n", elem.Norm(v), v[0]*scale, v[1]*scale)
	// Output: length 13, direction (0.0769, 0.1538, …)
}
