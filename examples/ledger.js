// Totals a small bank statement by category. It has no types: `scripts/demo` shows the ones it really sees.
"use strict";

const STATEMENT = `2024-03-01,Salary,2450.00
2024-03-02,Rent,-980.00,home
2024-03-04,Groceries,-62.35,food weekly
2024-03-09,Train ticket,-18.90
2024-03-11,Groceries,-71.10,food weekly
2024-03-15,Refund,n/a`;

class Entry {
  constructor(date, title, amount) {
    this.date = date;
    this.title = title;
    this.amount = amount;
  }
}

class Income extends Entry {}

class Expense extends Entry {
  constructor(date, title, amount, tags = []) {
    super(date, title, amount);
    this.tags = tags;
  }
}

function parseEntry(line) {
  const [day, title, figure, tags] = line.split(",");
  const amount = Number(figure);
  if (Number.isNaN(amount)) return null;
  const date = new Date(day);
  return amount > 0 ? new Income(date, title, amount) : new Expense(date, title, amount, tags?.split(" "));
}

function categoryOf(entry) {
  return entry instanceof Expense ? (entry.tags[0] ?? "other") : "income";
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
}

function summarize(category, entries) {
  const total = entries.reduce((sum, entry) => sum + entry.amount, 0);
  return entries.length > 1 ? { category, total, average: total / entries.length } : { category, total };
}

function format(summary) {
  const note = summary.average === undefined ? "" : ` (${summary.average.toFixed(2)} each)`;
  return `${summary.category.padEnd(8)}${summary.total.toFixed(2).padStart(9)}${note}`;
}

const entries = STATEMENT.split("\n").map(parseEntry).filter(Boolean);
for (const [category, members] of groupBy(entries, categoryOf)) console.log(format(summarize(category, members)));
