package catalogue

// elementary lists the elementary functions.
var elementary = []Function{
	{Name: "exp", Package: "elem", GoName: "Exp", Summary: "exponential", Bound: faithful, Typical: []Range{{-80, 80}}},
	{Name: "log", Package: "elem", GoName: "Log", Summary: "natural logarithm", Within: nonNegative, Bound: faithful, Typical: []Range{{0, 1000}}},
	{Name: "sin", Package: "elem", GoName: "Sin", Summary: "sine", Bound: faithful, Typical: []Range{{-100, 100}}},
	{Name: "cos", Package: "elem", GoName: "Cos", Summary: "cosine", Bound: faithful, Typical: []Range{{-100, 100}}},
}
