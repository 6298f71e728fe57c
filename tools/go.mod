module github.com/isomath/isomath/tools

go 1.26.0

require (
	github.com/isomath/isomath v0.0.0
	github.com/x448/float16 v0.8.4
)

require (
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/sys v0.51.0 // indirect
	gonum.org/v1/gonum v0.17.0 // indirect
)

replace github.com/isomath/isomath => ../
