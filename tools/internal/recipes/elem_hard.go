package recipes

import "github.com/isomath/isomath/tools/internal/points"

func init() {
	register(elemReferences, elemHardCases)
	register(severalReferences, elemHardCases)
}

// elemHardCases are as [hardCases].
var elemHardCases = map[string][]points.Case{}
