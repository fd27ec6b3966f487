//! From the parser's tree to ours.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::span::ContainedSpan;
use full_moon::ast::{self, BinOp, Stmt, UnOp};
use full_moon::tokenizer::TokenReference;

use super::literal;
use super::tree::{
    Binary, Block, Body, Expression, Expressions, Form, Function, Statement, Suffix, Unary,
};
use super::value::{Data, Span, Text};
use crate::Source;

pub(super) struct Lowering<'a> {
    pub(super) source: &'a Arc<Source>,
    pub(super) file: u32,
    /// How many bytes the parser saw before the code.
    pub(super) lead: usize,
    /// Where the code starts in `source`, which is 0 unless it is a deferred function.
    pub(super) base: usize,
}

impl Lowering<'_> {
    pub(super) fn file(&self, block: &ast::Block) -> Function {
        Function { parameters: [].into(), body: Body::Ready(self.block(block)), span: self.start() }
    }

    fn start(&self) -> Span {
        Span { file: self.file, ..Span::default() }
    }

    fn span(&self, token: &TokenReference) -> Span {
        let ends = [token.token().start_position(), token.token().end_position()];
        let [start, end] = ends.map(|at| (at.bytes() + self.base).saturating_sub(self.lead) as u32);
        Span { file: self.file, start, end }
    }

    fn between(&self, brackets: &ContainedSpan) -> Span {
        let (open, close) = brackets.tokens();
        Span { end: self.span(close).end, ..self.span(open) }
    }

    fn written(&self, token: &TokenReference) -> &str {
        self.source.text().get(self.span(token).bytes()).unwrap_or_default()
    }

    fn name(&self, token: &TokenReference) -> Text {
        Text::new(self.written(token))
    }

    fn names(&self, tokens: &Punctuated<TokenReference>) -> Box<[Text]> {
        tokens.iter().map(|token| self.name(token)).collect()
    }

    fn constant(&self, token: &TokenReference, data: Data) -> Expression {
        Expression { form: Form::Constant(data), span: self.span(token) }
    }

    /// A name that is the key of a field.
    fn key(&self, token: &TokenReference) -> Expression {
        self.constant(token, Data::Text(self.name(token)))
    }

    fn variable(&self, token: &TokenReference) -> Expression {
        Expression { form: Form::Name(self.name(token)), span: self.span(token) }
    }

    fn string(&self, token: &TokenReference) -> Expression {
        self.constant(token, Data::from(&*literal::string(self.written(token))))
    }

    fn block(&self, block: &ast::Block) -> Block {
        let last = block.last_stmt().map(|last| match last {
            ast::LastStmt::Return(values) => Statement::Return(self.list(values.returns())),
            _ => Statement::Break,
        });
        block.stmts().map(|statement| self.statement(statement)).chain(last).collect()
    }

    fn statement(&self, statement: &Stmt) -> Statement {
        match statement {
            Stmt::Assignment(it) => Statement::Assign(
                it.variables().iter().map(|target| self.var(target)).collect(),
                self.list(it.expressions()),
            ),
            Stmt::LocalAssignment(it) => {
                Statement::Local(self.names(it.names()), self.list(it.expressions()))
            }
            Stmt::LocalFunction(it) => {
                Statement::LocalFunction(self.name(it.name()), self.function(it.body(), false))
            }
            Stmt::FunctionDeclaration(it) => self.declaration(it),
            Stmt::FunctionCall(it) => Statement::Call(self.chain(it.prefix(), it.suffixes())),
            Stmt::Do(it) => Statement::Do(self.block(it.block())),
            Stmt::If(it) => self.branches(it),
            Stmt::While(it) => {
                Statement::While(self.expression(it.condition()).into(), self.block(it.block()))
            }
            Stmt::Repeat(it) => {
                let until = (self.expression(it.until()), [Statement::Break].into());
                let body = self.block(it.block()).into_iter();
                Statement::Repeat(body.chain([Statement::If([until].into())]).collect())
            }
            Stmt::NumericFor(it) => {
                let one = || self.constant(it.for_token(), Data::Number(1.0));
                let step = it.step().map_or_else(one, |step| self.expression(step));
                let range = [self.expression(it.start()), self.expression(it.end()), step];
                let name = self.name(it.index_variable());
                Statement::Count(name, range.into(), self.block(it.block()))
            }
            Stmt::GenericFor(it) => Statement::Iterate(
                self.names(it.names()),
                self.list(it.expressions()),
                self.block(it.block()),
            ),
            Stmt::Goto(it) => Statement::Goto(self.name(it.label_name())),
            Stmt::Label(it) => Statement::Label(self.name(it.name())),
            _ => Statement::Do([].into()),
        }
    }

    fn branches(&self, it: &ast::If) -> Statement {
        let more = it.else_if().into_iter().flatten().map(|arm| (arm.condition(), arm.block()));
        let arms = std::iter::once((it.condition(), it.block())).chain(more);
        let arms = arms.map(|(condition, block)| (self.expression(condition), block));
        let always = it.else_token().map(|token| self.constant(token, Data::Bool(true)));
        let arms = arms.chain(always.zip(it.else_block()));
        Statement::If(arms.map(|(condition, block)| (condition, self.block(block))).collect())
    }

    /// `function a.b:c() end` as the assignment that it stands for.
    fn declaration(&self, it: &ast::FunctionDeclaration) -> Statement {
        let method = it.name().method_name();
        let mut names = it.name().names().iter().chain(method);
        let first = self.variable(names.next().unwrap_or(it.function_token()));
        let keys = names.map(|name| (Suffix::Index(self.key(name)), self.span(name).end));
        let function = self.function(it.body(), method.is_some());
        let value = Expression { span: function.span, form: Form::Function(function) };
        Statement::Assign([chained(first, keys.collect())].into(), [value].into())
    }

    fn function(&self, body: &ast::FunctionBody, method: bool) -> Box<Function> {
        self.function_with(body, method, Body::Ready(self.block(body.block())))
    }

    /// The value of a field, whose body is deferred if it is a function.
    fn field(&self, value: &ast::Expression) -> Expression {
        match value {
            ast::Expression::Function(it) if self.base == 0 => {
                let body = Body::Deferred(Arc::clone(self.source), OnceLock::new());
                let form = Form::Function(self.function_with(it.body(), false, body));
                Expression { form, span: self.span(it.function_token()) }
            }
            _ => self.expression(value),
        }
    }

    fn function_with(&self, body: &ast::FunctionBody, method: bool, code: Body) -> Box<Function> {
        let named = body.parameters().iter().filter_map(|parameter| match parameter {
            ast::Parameter::Name(name) => Some(self.name(name)),
            _ => None,
        });
        let end = self.span(body.end_token()).end;
        Box::new(Function {
            parameters: method.then(|| Text::new("self")).into_iter().chain(named).collect(),
            body: code,
            span: Span { end, ..self.between(body.parameters_parentheses()) },
        })
    }

    fn list(&self, list: &Punctuated<ast::Expression>) -> Expressions {
        exactly(list.len(), list.iter().map(|item| self.expression(item)))
    }

    fn expression(&self, expression: &ast::Expression) -> Expression {
        use ast::Expression as E;
        let (form, span) = match expression {
            E::String(token) => return self.string(token),
            E::TableConstructor(table) => return self.table(table),
            E::FunctionCall(call) => return self.chain(call.prefix(), call.suffixes()),
            E::Var(var) => return self.var(var),
            E::Number(token) | E::Symbol(token) => (word(self.written(token)), self.span(token)),
            E::Function(it) => {
                let function = self.function(it.body(), false);
                (Form::Function(function), self.span(it.function_token()))
            }
            E::Parentheses { contained, expression } => {
                (Form::Single(self.expression(expression).into()), self.between(contained))
            }
            E::UnaryOperator { unop, expression } => {
                let operand = self.expression(expression);
                let span = Span { end: operand.span.end, ..self.span(unop.token()) };
                (Form::Unary(unary(unop), operand.into()), span)
            }
            E::BinaryOperator { lhs, binop, rhs } => {
                let operands = [self.expression(lhs), self.expression(rhs)];
                let span = Span { end: operands[1].span.end, ..operands[0].span };
                (Form::Binary(binary(binop), operands.into()), span)
            }
            _ => (Form::Constant(Data::Unknown), self.start()),
        };
        Expression { form, span }
    }

    fn table(&self, table: &ast::TableConstructor) -> Expression {
        let fields = table.fields().iter().filter_map(|field| {
            let (key, value) = match field {
                ast::Field::NameKey { key, value, .. } => (Some(self.key(key)), &**value),
                ast::Field::ExpressionKey { key, value, .. } => {
                    (Some(self.expression(key)), &**value)
                }
                ast::Field::NoKey(value) => (None, value),
                _ => return None,
            };
            Some((key, self.field(value)))
        });
        let form = Form::Table(exactly(table.fields().len(), fields));
        Expression { form, span: self.between(table.braces()) }
    }

    fn var(&self, var: &ast::Var) -> Expression {
        match var {
            ast::Var::Name(name) => self.variable(name),
            ast::Var::Expression(it) => self.chain(it.prefix(), it.suffixes()),
            _ => self.unknown(),
        }
    }

    /// For syntax of other dialects, which the parser is not asked to accept.
    fn unknown(&self) -> Expression {
        Expression { form: Form::Constant(Data::Unknown), span: self.start() }
    }

    fn chain<'s>(
        &self,
        prefix: &ast::Prefix,
        suffixes: impl Iterator<Item = &'s ast::Suffix>,
    ) -> Expression {
        let first = match prefix {
            ast::Prefix::Name(name) => self.variable(name),
            ast::Prefix::Expression(expression) => self.expression(expression),
            _ => self.unknown(),
        };
        chained(first, suffixes.map(|suffix| self.suffix(suffix)).collect())
    }

    fn suffix(&self, suffix: &ast::Suffix) -> (Suffix, u32) {
        match suffix {
            ast::Suffix::Index(ast::Index::Dot { name, .. }) => {
                (Suffix::Index(self.key(name)), self.span(name).end)
            }
            ast::Suffix::Index(ast::Index::Brackets { brackets, expression }) => {
                (Suffix::Index(self.expression(expression)), self.between(brackets).end)
            }
            ast::Suffix::Call(ast::Call::AnonymousCall(arguments)) => {
                let (arguments, end) = self.arguments(arguments);
                (Suffix::Call(arguments), end)
            }
            ast::Suffix::Call(ast::Call::MethodCall(call)) => {
                let (arguments, end) = self.arguments(call.args());
                (Suffix::Method(self.name(call.name()), arguments), end)
            }
            _ => (Suffix::Index(self.unknown()), 0),
        }
    }

    fn arguments(&self, arguments: &ast::FunctionArgs) -> (Expressions, u32) {
        let only = match arguments {
            ast::FunctionArgs::Parentheses { parentheses, arguments } => {
                return (self.list(arguments), self.between(parentheses).end);
            }
            ast::FunctionArgs::String(token) => self.string(token),
            ast::FunctionArgs::TableConstructor(table) => self.table(table),
            _ => self.unknown(),
        };
        let end = only.span.end;
        ([only].into(), end)
    }
}

/// Collects with one allocation; the parser's iterators do not tell their length.
fn exactly<T>(length: usize, items: impl Iterator<Item = T>) -> Box<[T]> {
    let mut list = Vec::with_capacity(length);
    list.extend(items);
    list.into()
}

fn chained(first: Expression, suffixes: Box<[(Suffix, u32)]>) -> Expression {
    let Some(&(_, end)) = suffixes.last() else { return first };
    Expression { span: Span { end, ..first.span }, form: Form::Chain(first.into(), suffixes) }
}

fn word(written: &str) -> Form {
    Form::Constant(match written {
        "..." => return Form::Varargs,
        "nil" => Data::Nil,
        "true" => Data::Bool(true),
        "false" => Data::Bool(false),
        // `1LL` and `2i` are not numbers to Lua, but objects of the C interface.
        _ => literal::number(written).map_or(Data::Unknown, Data::Number),
    })
}

fn unary(operator: &UnOp) -> Unary {
    match operator {
        UnOp::Not(_) => Unary::Not,
        UnOp::Hash(_) => Unary::Length,
        _ => Unary::Negate,
    }
}

fn binary(operator: &BinOp) -> Binary {
    match operator {
        BinOp::And(_) => Binary::And,
        BinOp::Or(_) => Binary::Or,
        BinOp::TwoDots(_) => Binary::Concatenate,
        BinOp::TwoEqual(_) => Binary::Equal(true),
        BinOp::TildeEqual(_) => Binary::Equal(false),
        BinOp::LessThan(_) => Binary::Order(Ordering::is_lt),
        BinOp::LessThanEqual(_) => Binary::Order(Ordering::is_le),
        BinOp::GreaterThan(_) => Binary::Order(Ordering::is_gt),
        BinOp::GreaterThanEqual(_) => Binary::Order(Ordering::is_ge),
        BinOp::Plus(_) => Binary::Arithmetic(|a, b| a + b),
        BinOp::Minus(_) => Binary::Arithmetic(|a, b| a - b),
        BinOp::Star(_) => Binary::Arithmetic(|a, b| a * b),
        BinOp::Slash(_) => Binary::Arithmetic(|a, b| a / b),
        BinOp::Percent(_) => Binary::Arithmetic(|a, b| a - (a / b).floor() * b),
        _ => Binary::Arithmetic(f64::powf),
    }
}
