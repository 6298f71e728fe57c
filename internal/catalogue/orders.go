package catalogue

// orders lists the Bessel functions of any order.
var orders = []Function{}
