package pdf_test

import (
	"fmt"
	"log"

	"github.com/isomath/isomath/specfn/pdf"
)

func Example() {
	mass := pdf.Observable{Name: "mass", Lo: 60, Hi: 120}
	signal := mass.Voigtian(pdf.Param(0), pdf.Const(2.4952), pdf.Param(1))
	model := pdf.Mix(pdf.Param(2), signal, mass.Exponential(pdf.Param(3)))

	nll, err := pdf.NewNLL(model, pdf.Events{"mass": {88.4, 91.0, 92.7, 71.3}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.6f\n", nll.Eval([]float64{91.2, 1.8, 0.7, -0.03}).Value)
	fmt.Println(nll.Eval([]float64{91.2, 1.8, 1.5, -0.03}).Negative)
	// Output:
	// 12.408725
	// 1
}

func ExampleCBShape() {
	fmt.Printf("%.6f\n", pdf.CBShape(-3, 0, 1, 1, 2))
	// Output: 0.151633
}
