import { useState } from "react";
import { Chip, Table, TableBody, TableCell, TableHead, TableRow, TableSortLabel, TextField } from "@mui/material";
import { DateTime } from "luxon";
import { orders, select, totalOf } from "./orders.js";

const NEW_YEAR = DateTime.utc(2025, 1, 1);

export default function Orders() {
  const [[text, setText], [key, setKey]] = [useState(""), useState("day")];
  return (
    <>
      <TextField label="Product" margin="normal" value={text} onChange={(event) => setText(event.target.value)} />
      <Table size="small">
        <TableHead>
          <TableRow>
            {["day", "product", "count", "cents"].map((name) => (
              <TableCell key={name}>
                <TableSortLabel active={name === key} onClick={() => setKey(name)}>{name}</TableSortLabel>
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {select(orders, { text, key }).slice(0, 100).map((order) => (
            <TableRow key={order.id}>
              <TableCell>{NEW_YEAR.plus({ days: order.day }).toISODate()}</TableCell>
              <TableCell>{order.product}</TableCell>
              <TableCell><Chip size="small" label={order.count} /></TableCell>
              <TableCell>{(totalOf(order) / 100).toFixed(2)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </>
  );
}
