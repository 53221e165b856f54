import { angular } from "./angular.ts";
import type { Framework, WebFramework } from "./api/framework.ts";
import { aspNet } from "./aspnet.ts";
import { axum } from "./axum.ts";
import { celery } from "./celery.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { djangoModels } from "./django-models.ts";
import { djangoOptions } from "./django-options.ts";
import { djangoQueries } from "./django-queries.ts";
import { djangoSettings } from "./django-settings.ts";
import { echo } from "./echo.ts";
import { environment } from "./environment.ts";
import { express } from "./express.ts";
import { fastApi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { fetchApi } from "./fetch.ts";
import { fiber } from "./fiber.ts";
import { flask } from "./flask.ts";
import { flaskConfig } from "./flask-config.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { graphql } from "./graphql.ts";
import { grpc } from "./grpc.ts";
import { grpcGateway } from "./grpc-gateway.ts";
import { hono } from "./hono.ts";
import { httpClients } from "./http-clients.ts";
import { i18next } from "./i18next.ts";
import { jinja } from "./jinja.ts";
import { jobs } from "./jobs.ts";
import { koa } from "./koa.ts";
import { laravel } from "./laravel.ts";
import { laravelMigrations } from "./laravel-migrations.ts";
import { laravelModels } from "./laravel-models.ts";
import { laravelQueries } from "./laravel-queries.ts";
import { namedRoutes } from "./named-routes.ts";
import { nestJs } from "./nestjs.ts";
import { netHttp } from "./net-http.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { pageLinks } from "./page-links.ts";
import { prisma } from "./prisma.ts";
import { prismaClient } from "./prisma-client.ts";
import { queues } from "./queues.ts";
import { rails } from "./rails.ts";
import { railsAttributes } from "./rails-attributes.ts";
import { railsModels } from "./rails-models.ts";
import { railsQueries } from "./rails-queries.ts";
import { remix } from "./remix.ts";
import { restFramework } from "./rest-framework.ts";
import { spring } from "./spring.ts";
import { sql } from "./sql.ts";
import { svelteKit } from "./sveltekit.ts";
import { testClients } from "./test-clients.ts";
import { thymeleaf } from "./thymeleaf.ts";
import { trpc } from "./trpc.ts";

/** Where the rules of two frameworks fit a router of unknown origin, the earlier one takes it. */
export const FRAMEWORKS: Framework[] = [
  // Alphabetical, one to a line.
  angular,
  aspNet,
  axum,
  celery,
  chi,
  django,
  djangoModels,
  djangoOptions,
  djangoQueries,
  djangoSettings,
  echo,
  environment,
  fastApi,
  fastify,
  fetchApi,
  fiber,
  flask,
  flaskConfig,
  gin,
  gorilla,
  graphql,
  grpc,
  grpcGateway,
  hono,
  httpClients,
  i18next,
  jinja,
  jobs,
  laravel,
  laravelMigrations,
  laravelModels,
  laravelQueries,
  namedRoutes,
  nestJs,
  netHttp,
  next,
  nuxt,
  pageLinks,
  prisma,
  prismaClient,
  queues,
  rails,
  railsAttributes,
  railsModels,
  railsQueries,
  remix,
  restFramework,
  spring,
  sql,
  svelteKit,
  testClients,
  thymeleaf,
  trpc,
  // Their rules fit the most.
  express,
  koa,
];

export const WEB_FRAMEWORKS = FRAMEWORKS.filter((framework): framework is WebFramework => "routes" in framework);
