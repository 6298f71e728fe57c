module github.com/isomath/isomath/bench

go 1.26.0

require (
	github.com/ebitengine/purego v0.11.3
	github.com/isomath/isomath v0.0.0
	github.com/x448/float16 v0.8.4
	golang.org/x/sys v0.51.0
	gonum.org/v1/gonum v0.18.0
)

require (
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace github.com/isomath/isomath => ../
