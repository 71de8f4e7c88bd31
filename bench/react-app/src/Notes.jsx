import { useState } from "react";
import { Alert, Autocomplete, Paper, Stack, TextField } from "@mui/material";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt();

export default function Notes() {
  const [text, setText] = useState("# Deliveries\n\nLeave *fragile* parcels at the desk.");
  return (
    <Stack spacing={2} sx={{ py: 2 }}>
      <Autocomplete options={["Couriers", "Warehouse"]} renderInput={(props) => <TextField {...props} label="For" />} />
      <TextField multiline label="Note" value={text} onChange={(event) => setText(event.target.value)} />
      {text ? <Paper dangerouslySetInnerHTML={{ __html: markdown.render(text) }} /> : <Alert severity="info">Write a note.</Alert>}
    </Stack>
  );
}
