package half_test

import (
	"fmt"

	"github.com/isomath/isomath/specfn/bessel"
	"github.com/isomath/isomath/specfn/half"
	"github.com/x448/float16"
)

func ExampleMap() {
	x := []float16.Float16{float16.Fromfloat32(0), float16.Fromfloat32(1), float16.Fromfloat32(14)}
	half.Map(bessel.I0To, x, x)
	fmt.Println(x)
	// Output: [1 1.265625 +Inf]
}

func ExampleEval() {
	fmt.Println(half.Eval(bessel.J0, float16.Fromfloat32(1)))
	// Output: 0.7651367
}
