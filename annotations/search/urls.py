from django.urls import path

from annotations.search import views

urlpatterns = [path("search/", views.search, name="search")]
