package intern

import (
	"math/rand/v2"
	"testing"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	table, numbers, counts := New(0), map[uint64]int32{}, map[uint64]int32{}
	for range 20_000 {
		first, second := random.Int32N(100)-50, random.Int32N(100)-50
		key := Pair(first, second)
		if a, b := Parts(key); a != first || b != second {
			t.Fatalf("%d, %d came back as %d, %d", first, second, a, b)
		}
		_, known := numbers[key]
		if !known {
			numbers[key] = int32(len(numbers))
		}
		if found := table.Number(key) != Absent; found != known {
			t.Fatalf("key %x: found is %v", key, found)
		}
		slot, added := table.Add(key)
		if added == known || slot.Number() != numbers[key] {
			t.Fatalf("key %x: added is %v, and its number %d", key, added, slot.Number())
		}
		slot.Value++
		counts[key]++
	}
	for slot := range table.All() {
		if slot.Value != counts[slot.Key] {
			t.Errorf("key %x has value %d, want %d", slot.Key, slot.Value, counts[slot.Key])
		}
		delete(counts, slot.Key)
	}
	if len(counts) > 0 || table.Len() != len(numbers) {
		t.Errorf("%d keys were not yielded, and Len is %d of %d", len(counts), table.Len(), len(numbers))
	}
}
