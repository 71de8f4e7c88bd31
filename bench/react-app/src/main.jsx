import { Suspense, lazy } from "react";
import { createRoot } from "react-dom/client";
import { HashRouter, Link, Route, Routes } from "react-router";
import { AppBar, Button, Container, CssBaseline, ThemeProvider, Toolbar, createTheme } from "@mui/material";

const pages = { orders: lazy(() => import("./Orders.jsx")), sales: lazy(() => import("./Sales.jsx")), notes: lazy(() => import("./Notes.jsx")) };

createRoot(document.querySelector("main")).render(
  <ThemeProvider theme={createTheme({ palette: { primary: { main: "#005f73" } } })}>
    <CssBaseline />
    <HashRouter>
      <AppBar position="static">
        <Toolbar>
          {Object.keys(pages).map((name) => <Button key={name} color="inherit" component={Link} to={`/${name}`}>{name}</Button>)}
        </Toolbar>
      </AppBar>
      <Container>
        <Suspense>
          <Routes>
            {Object.entries(pages).map(([name, Page]) => <Route key={name} path={`/${name}`} element={<Page />} />)}
          </Routes>
        </Suspense>
      </Container>
    </HashRouter>
  </ThemeProvider>,
);
