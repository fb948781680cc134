package structure

type hunk struct{ a0, a1, b0, b1 int }

func diff(a, b []string) []hunk {
	lo := 0
	for lo < min(len(a), len(b)) && a[lo] == b[lo] {
		lo++
	}
	for len(a) > lo && len(b) > lo && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	n, m := len(a)-lo, len(b)-lo
	if n+m == 0 {
		return nil
	}
	if n*m > 1<<22 {
		return []hunk{{lo, len(a), lo, len(b)}}
	}
	table := make([]uint16, (n+1)*(m+1))
	for i := n - 1; i >= 0; i-- {
		for j := m - 1; j >= 0; j-- {
			at := i*(m+1) + j
			if table[at] = max(table[at+1], table[at+m+1]); a[lo+i] == b[lo+j] {
				table[at] = table[at+m+2] + 1
			}
		}
	}
	var hunks []hunk
	for i, j := 0, 0; i < n || j < m; {
		if i < n && j < m && a[lo+i] == b[lo+j] {
			i, j = i+1, j+1
			continue
		}
		if last := len(hunks) - 1; last < 0 || hunks[last].a1 != lo+i || hunks[last].b1 != lo+j {
			hunks = append(hunks, hunk{lo + i, lo + i, lo + j, lo + j})
		}
		if j == m || i < n && table[(i+1)*(m+1)+j] >= table[i*(m+1)+j+1] {
			i++
		} else {
			j++
		}
		hunks[len(hunks)-1].a1, hunks[len(hunks)-1].b1 = lo+i, lo+j
	}
	return hunks
}
